package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.conformance.model.Contract;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.MonitorModel.SchemaText;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Service;
import org.choreogate.conformance.model.Signature;
import org.jspecify.annotations.Nullable;

/** Services and routes from several models, which refer to each other by name until they are linked into one. */
final class Draft {
    /** @param service its {@link #identity} */
    record Name(String service, String portType, String operation) {}

    /** A route while its ends are collected. */
    static final class Line {
        /** The model whose schemas the signature refers to. */
        final MonitorModel source;

        final Signature signature;
        final Set<Name> causes = new HashSet<>(0);
        boolean isServed;

        /** Whether it is served as long as any process takes an operation of its service. */
        boolean isServedOutside;

        private final List<Route.End> senders = new ArrayList<>(1);
        private final List<Route.End> receivers = new ArrayList<>(1);
        private boolean unobserved;
        private Route.@Nullable Deadline deadline;

        private Line(MonitorModel source, Signature signature) {
            this.source = source;
            this.signature = signature;
        }

        /** They number processes as the linked model does, and may repeat. */
        List<Route.End> ends(boolean takes) {
            return takes ? receivers : senders;
        }

        /** Takes over what the settings have made of a route. */
        void configure(Route route) {
            unobserved = route.unobserved();
            deadline = route.deadline();
        }
    }

    private final Map<String, Service> services = new LinkedHashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Map<String, Map<Name, Line>> lines = new HashMap<>();
    private final Map<SchemaText, Integer> schemas = new LinkedHashMap<>();

    /** The qualified name, which unlike the service's own does not depend on what else is in its model. */
    static String identity(Service service) {
        return service.aliases().get(0);
    }

    static Name name(MonitorModel model, Route route) {
        return new Name(
                identity(model.services().get(route.service())),
                route.signature().portType(),
                route.signature().operation());
    }

    static List<Name> causes(MonitorModel model, Route route) {
        Route.Deadline deadline = route.deadline();
        return deadline == null
                ? List.of()
                : deadline.causes().stream()
                        .map(cause -> name(model, model.routes().get(cause)))
                        .toList();
    }

    static List<SchemaText> schemas(MonitorModel model, Signature signature) {
        return signature.schemas().stream().map(model.schemas()::get).toList();
    }

    /** A service that is described again keeps its place and its name. */
    void describe(Service service) {
        Service known = services.get(identity(service));
        String name = known != null ? known.name() : names.add(service.name()) ? service.name() : identity(service);
        services.put(
                identity(service),
                name.equals(service.name())
                        ? service
                        : new Service(
                                name, service.aliases(), service.addresses(), service.paths(), service.callback()));
    }

    Service description(Service service) {
        return services.getOrDefault(identity(service), service);
    }

    Line add(Name name, MonitorModel source, Route route) {
        Line line = new Line(source, route.signature());
        lines.computeIfAbsent(name.service, key -> new LinkedHashMap<>(4)).put(name, line);
        return line;
    }

    Optional<Line> find(Name name) {
        return Optional.ofNullable(lines.getOrDefault(name.service, Map.of()).get(name));
    }

    /** Leaves out the services that have no line, and the schemas that none uses. */
    MonitorModel link(List<Automaton> processes, List<Contract> contracts) {
        services.keySet().retainAll(lines.keySet());
        List<Service> served = List.copyOf(services.values());
        Map<Name, Integer> numbers = new HashMap<>();
        served.forEach(service -> linesOf(service).keySet().forEach(name -> numbers.put(name, numbers.size())));
        List<Route> routes = new ArrayList<>();
        for (int service = 0; service < served.size(); service++) {
            Collection<Line> own = linesOf(served.get(service)).values();
            boolean isTaken = own.stream().anyMatch(line -> !line.receivers.isEmpty());
            for (Line line : own) {
                routes.add(route(service, line, isTaken, numbers));
            }
        }
        return new MonitorModel(
                served,
                Naming.of(routes, service -> served.get(service).name(), process -> processes
                        .get(process)
                        .name()),
                processes,
                contracts,
                List.copyOf(schemas.keySet()),
                List.of());
    }

    private Map<Name, Line> linesOf(Service service) {
        return Objects.requireNonNull(lines.get(identity(service)));
    }

    private Route route(int service, Line line, boolean isTaken, Map<Name, Integer> numbers) {
        if (line.senders.isEmpty()) {
            line.receivers.replaceAll(end -> new Route.End(end.process(), end.link(), true));
        }
        return new Route(
                service,
                renumbered(line),
                "",
                "",
                "",
                ordered(line.senders),
                ordered(line.receivers),
                line.isServed || (line.isServedOutside && isTaken),
                line.unobserved,
                line.deadline == null
                        ? null
                        : new Route.Deadline(
                                line.deadline.millis(),
                                line.causes.stream()
                                        .flatMap(cause -> Stream.ofNullable(numbers.get(cause)))
                                        .sorted()
                                        .toList()));
    }

    private static List<Route.End> ordered(List<Route.End> ends) {
        return ends.size() < 2
                ? List.copyOf(ends)
                : ends.stream()
                        .distinct()
                        .sorted(Comparator.comparingInt(Route.End::process))
                        .toList();
    }

    private Signature renumbered(Line line) {
        Signature signature = line.signature;
        List<Integer> numbers = new ArrayList<>(signature.schemas());
        numbers.replaceAll(old -> schemas.computeIfAbsent(line.source.schemas().get(old), key -> schemas.size()));
        Collections.sort(numbers);
        return numbers.equals(signature.schemas())
                ? signature
                : new Signature(
                        signature.portType(),
                        signature.operation(),
                        signature.hasReply(),
                        signature.actions(),
                        signature.requests(),
                        signature.responses(),
                        signature.faults(),
                        List.copyOf(numbers));
    }
}
