package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.automata.Composition;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.contract.Contracts;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Service;
import org.choreogate.conformance.model.Signature;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.Recogniser;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.conformance.soap.Validator;
import org.jspecify.annotations.Nullable;

/** One model, made ready for use. A conversation follows the version under which it began. */
public final class Version {
    /** How many standings and histories are remembered for sharing. */
    private static final int SHARED = 4093;

    final MonitorModel model;
    final Composition composition;
    final Prohibitions prohibitions;
    final List<Strays> strays = new ArrayList<>();
    /** For each route, the one-way routes whose clock its request starts. */
    final Map<Integer, List<Integer>> callbacks = new HashMap<>();
    /** How many stored conversations follow it. */
    int users;
    /** Is set while {@link #strays} does not tell which routes have been seen. */
    boolean ignoresDirectCalls;

    private final BitSet hidden = new BitSet();

    /** The processes whose latest request lacked the addressing of Apache ODE. */
    private final BitSet plain = new BitSet();

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> routes = new HashMap<>();
    private final Map<Integer, List<Integer>> ofService = new HashMap<>();
    private final Map<Integer, Contracts> contracts;
    /** The services that each name or path stands for. */
    private final Map<String, List<Integer>> named = new HashMap<>();

    /** Each is made at its first message, since a large model may be replaced before most of its services get one. */
    private final Map<String, Recogniser> recognisers = new ConcurrentHashMap<>();

    private final boolean needsIds;
    private final Map<String, Service> paths = new HashMap<>();
    private final Map<String, List<String>> callingBack = new ConcurrentHashMap<>();
    private final Validator validator;
    private final @Nullable Standing[] standings = new Standing[SHARED];
    private final int[][] histories = Collections.nCopies(SHARED, new int[0]).toArray(int[][]::new);
    private BitSet lastMissing = new BitSet();
    private Composition lastLenient;
    private volatile @Nullable MonitorModel order;

    /** @param unobserved names of services, or {@code service/operation} */
    public Version(MonitorModel model, Set<String> unobserved) {
        this.model = model;
        for (Route route : model.routes()) {
            int number = routes.size();
            names.add(Event.nameOf(model, route));
            routes.put(names.get(names.size() - 1), number);
            ofService.computeIfAbsent(route.service(), key -> new ArrayList<>()).add(number);
            hidden.set(
                    number,
                    route.unobserved()
                            || model.services()
                                    .get(route.service())
                                    .targets(route.signature().operation())
                                    .anyMatch(unobserved::contains));
            if (route.deadline() != null && !hidden.get(number)) {
                route.deadline().causes().forEach(cause -> callbacks
                        .computeIfAbsent(cause, key -> new ArrayList<>())
                        .add(number));
            }
        }
        composition = new Composition(model, hidden);
        lastLenient = composition;
        prohibitions = new Prohibitions(model.prohibitions(), hidden);
        contracts = model.contracts().isEmpty() ? Map.of() : Contracts.of(model);
        validator = new Validator(model.schemas());
        needsIds = IntStream.range(0, routes.size())
                .anyMatch(route ->
                        composition.concerns(route) && route(route).signature().lacksKeys());
        for (int number = 0; number < model.services().size(); number++) {
            index(number, model.services().get(number));
        }
    }

    private void index(int number, Service service) {
        for (List<String> some : List.of(List.of(service.name()), service.aliases(), service.paths())) {
            some.forEach(name -> named.computeIfAbsent(withoutFinalSlash(name), key -> new ArrayList<>(1))
                    .add(number));
        }
        service.paths().forEach(path -> paths.putIfAbsent(withoutFinalSlash(path), service));
    }

    /** Where several services share a name or a path, the message must tell which of them it is for. */
    private Recogniser recogniserOf(List<Integer> services) {
        Set<Integer> numbers = Set.copyOf(services);
        return new Recogniser(
                model,
                model.services().get(services.get(0)).name(),
                model.routes().stream()
                        .filter(route -> numbers.contains(route.service()))
                        .toList(),
                needsIds);
    }

    private static String withoutFinalSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    public MonitorModel model() {
        return model;
    }

    /** What it takes to judge the order of messages: no contracts, no schemas, and every unobserved route marked. */
    MonitorModel order() {
        MonitorModel made = order;
        if (made == null) {
            List<Route> marked = IntStream.range(0, routes.size())
                    .mapToObj(number -> hidden.get(number) ? route(number).hidden() : route(number))
                    .toList();
            made = new MonitorModel(
                    model.services(), marked, model.processes(), List.of(), List.of(), model.prohibitions());
            order = made;
        }
        return made;
    }

    public Validator validator() {
        return validator;
    }

    public Optional<Service> serviceAt(String path) {
        return Optional.ofNullable(paths.get(withoutFinalSlash(path)));
    }

    public @Nullable Recogniser recogniser(String service) {
        String name = withoutFinalSlash(service);
        Recogniser made = recognisers.get(name);
        List<Integer> services = made == null ? named.get(name) : null;
        return services == null ? made : recognisers.computeIfAbsent(name, key -> recogniserOf(services));
    }

    /** The one callback service that has an operation for the request. */
    public Optional<Service> callbackFor(Envelope envelope, Payload payload) throws UnreadableException {
        List<Service> found = new ArrayList<>();
        for (Service service : model.services()) {
            Recogniser recogniser = service.callback() ? recogniser(service.name()) : null;
            if (recogniser != null
                    && recogniser.request(envelope, payload, false, 0).event() != null) {
                found.add(service);
            }
        }
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    /** The routes by which a process calls back over the partner link on which it takes this one. */
    public List<String> callbacksOf(String route) {
        return callingBack.computeIfAbsent(route, name -> model.routes().stream()
                .filter(other -> model.services().get(other.service()).callback())
                .filter(other -> !Collections.disjoint(
                        other.senders(), route(number(name)).receivers()))
                .map(other -> Event.nameOf(model, other))
                .toList());
    }

    /** Whether a contract will read this message. */
    public boolean readsTree(Event event) {
        Contracts found = contracts.isEmpty() ? null : contracts.get(number(event.route()));
        return found != null && found.reads(event.kind() == Event.Kind.REQUEST);
    }

    /** An equal standing that another conversation has, if one is remembered. Most conversations are alike. */
    Standing share(Standing standing) {
        int slot = Math.floorMod(standing.hashCode(), SHARED);
        Standing known = standings[slot];
        if (known != null && known.equals(standing)) {
            return known;
        }
        standings[slot] = standing;
        return standing;
    }

    int[] share(int[] history) {
        int slot = Math.floorMod(Arrays.hashCode(history), SHARED);
        if (!Arrays.equals(histories[slot], history)) {
            histories[slot] = history;
        }
        return histories[slot];
    }

    /** The number of the route, or -1. */
    int number(String route) {
        return routes.getOrDefault(route, -1);
    }

    String name(int route) {
        return names.get(route);
    }

    Route route(int number) {
        return model.routes().get(number);
    }

    String service(Route route) {
        return model.services().get(route.service()).name();
    }

    @Nullable
    Contracts contracts(int route) {
        return contracts.isEmpty() ? null : contracts.get(route);
    }

    /** Whether a call that changes contracts' state may have been the conversation's, and could not be placed. */
    boolean mayHaveMissedUpdate(Conversation conversation, int route) {
        for (Map.Entry<Integer, Contracts> entry : contracts.entrySet()) {
            if (strays.get(entry.getKey()).keyless >= conversation.born
                    && route(entry.getKey())
                            .signature()
                            .portType()
                            .equals(route(route).signature().portType())
                    && entry.getValue().updates()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether the route is between two processes, and no message for its service has ever been seen. An engine calls its
     * own processes directly, unless it is told not to.
     */
    boolean mayBeDirect(int number) {
        Route route = route(number);
        return !ignoresDirectCalls
                && !route.senders().isEmpty()
                && !route.receivers().isEmpty()
                && ofService.getOrDefault(route.service(), List.of()).stream()
                        .noneMatch(other -> strays.get(other).proven);
    }

    /** Only a request that one process alone can have sent tells anything of that process. */
    void noteAddressing(Route route, boolean addressed) {
        if (route.senders().size() == 1 && route.receivers().stream().noneMatch(Route.End::open)) {
            plain.set(route.senders().get(0).process(), !addressed);
        }
    }

    /** Whether whoever answers on the route is known not to run on Apache ODE. A reply itself does not show that. */
    boolean isAnsweredPlainly(int route) {
        return !plain.isEmpty() && route(route).receivers().stream().allMatch(end -> plain.get(end.process()));
    }

    /** The composition in which the messages of these routes may go unseen. */
    Composition lenient(BitSet missing) {
        if (!missing.equals(lastMissing)) {
            lastMissing = missing;
            lastLenient = composition.without(missing);
        }
        return lastLenient;
    }

    int move(int route, Event event) {
        List<Signature.Fault> faults = route(route).signature().faults();
        int kind =
                switch (event.kind()) {
                    case REQUEST -> Move.REQUEST;
                    case RESPONSE -> Move.RESPONSE;
                    case FAILURE -> Move.FAILURE;
                    case UNSEEN -> Move.UNSEEN;
                    case FAULT ->
                        IntStream.range(0, Math.min(faults.size(), Move.KINDS - Move.FAULT))
                                .filter(fault -> faults.get(fault).name().equals(event.fault()))
                                .map(fault -> Move.FAULT + fault)
                                .findFirst()
                                .orElse(Move.UNDECLARED_FAULT);
                };
        return Move.of(route, kind);
    }
}
