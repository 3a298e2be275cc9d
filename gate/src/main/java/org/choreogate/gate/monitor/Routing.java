package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.settings.MonitorSettings;
import org.choreogate.bpel.settings.SettingsException;
import org.choreogate.conformance.model.Route;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Wiring;

/** Which processes are at the ends of each operation of each service. */
final class Routing {
    private final Services services;
    private final List<Outline> outlines;
    private final Map<Outline, Integer> numbers = new HashMap<>();
    private final List<Services.Operation> operations = new ArrayList<>();

    Routing(Services services, Wiring wiring) {
        this.services = services;
        outlines = List.copyOf(wiring.outlines());
        outlines.forEach(outline -> numbers.put(outline, numbers.size()));
        for (Outline outline : outlines) {
            for (Port port : outline.ports()) {
                services.of(new Origins.Role(outline.process(), port.link(), true))
                        .forEach(operation -> operation.served = true);
                taken(outline, port)
                        .forEach(operation -> operation.receivers.add(new Route.End(
                                number(outline),
                                port.link(),
                                wiring.clients(outline, port).isEmpty())));
            }
        }
        outlines.forEach(outline -> wiring.sends(outline).forEach(send -> add(outline, send)));
        services.all.values().forEach(service -> operations.addAll(service.operations.values()));
    }

    /** The processes, by the numbers that the ends of routes have for them. */
    List<Outline> outlines() {
        return outlines;
    }

    private int number(Outline outline) {
        return Objects.requireNonNull(numbers.get(outline));
    }

    private List<Services.Operation> taken(Outline outline, Port port) {
        return named(new Origins.Role(outline.process(), port.link(), true), port.operation());
    }

    private List<Services.Operation> named(Origins.Role role, String name) {
        return services.of(role).stream()
                .filter(operation -> operation.signature.operation().equals(name))
                .toList();
    }

    /** The two ends of a wire may know its service under different names, and the message may show either. */
    private void add(Outline caller, Wiring.Send send) {
        Set<Services.Operation> reached = new LinkedHashSet<>(named(
                new Origins.Role(caller.process(), send.link(), false),
                send.invoke().request().operation().name()));
        send.providers().forEach(provider -> reached.addAll(taken(provider.outline(), provider.port())));
        for (Services.Operation operation : reached) {
            operation.senders.add(
                    new Route.End(number(caller), send.link(), send.providers().isEmpty()));
            operation.service.callback |= caller.startsOn(send.link());
            for (Wiring.Provider provider : send.providers()) {
                Route.End open = new Route.End(
                        number(provider.outline()), provider.port().link(), true);
                if (!operation.receivers.contains(open)) {
                    operation.receivers.add(new Route.End(open.process(), open.link(), false));
                }
            }
        }
    }

    private String name(int process) {
        return outlines.get(process).process().toString();
    }

    /** @throws UnusableInputException if a setting names nothing */
    List<Route> routes(MonitorSettings settings) throws UnusableInputException {
        Set<Services.Operation> unobserved = new HashSet<>();
        for (MonitorSettings.Unobserved setting : settings.unobserved()) {
            unobserved.addAll(select(setting.target(), setting.position()));
        }
        Map<Services.Operation, Long> deadlines = new HashMap<>();
        for (MonitorSettings.Deadline setting : settings.deadlines()) {
            for (Services.Operation operation : select(setting.target(), setting.position())) {
                boolean isExact = setting.target().endsWith("/" + operation.signature.operation());
                if (isExact || (operation.signature.hasReply() && !deadlines.containsKey(operation))) {
                    deadlines.put(operation, setting.time().toMillis());
                }
            }
        }
        Map<Services.Entry, Integer> places = new HashMap<>();
        services.all.values().forEach(service -> places.put(service, places.size()));
        List<Route> routes = new ArrayList<>();
        for (Services.Operation operation : operations) {
            // What no process sends can only come from outside, even on a wired link.
            List<Route.End> receivers = operation.receivers.stream()
                    .map(end -> new Route.End(end.process(), end.link(), end.open() || operation.senders.isEmpty()))
                    .toList();
            Long deadline = deadlines.get(operation);
            routes.add(new Route(
                    Objects.requireNonNull(places.get(operation.service)),
                    operation.signature,
                    "",
                    "",
                    "",
                    List.copyOf(operation.senders),
                    receivers,
                    operation.served,
                    unobserved.contains(operation),
                    deadline == null ? null : new Route.Deadline(deadline, causes(operation))));
        }
        List<Services.Entry> entries = List.copyOf(services.all.values());
        return Naming.of(routes, service -> entries.get(service).name, this::name);
    }

    private List<Services.Operation> select(String target, Position position) throws UnusableInputException {
        List<Services.Operation> selected = operations.stream()
                .filter(operation -> targets(operation).anyMatch(target::equals))
                .toList();
        if (selected.isEmpty()) {
            List<String> known = operations.stream().flatMap(Routing::targets).toList();
            throw SettingsException.unknown("service or operation", target, known, position);
        }
        return selected;
    }

    private static Stream<String> targets(Services.Operation operation) {
        return operation.service.toModel().targets(operation.signature.operation());
    }

    /**
     * The requests that a callback answers: those that go the other way on its link or, if there are none, between its
     * parties. An open party that has another link for its requests is taken to be any open party of the process.
     */
    private List<Integer> causes(Services.Operation callback) {
        if (callback.signature.hasReply()) {
            return List.of();
        }
        boolean isSent = !callback.senders.isEmpty();
        Set<Route.End> own = isSent ? callback.senders : callback.receivers;
        Function<Services.Operation, Set<Route.End>> near = other -> isSent ? other.receivers : other.senders;
        Function<Services.Operation, Set<Route.End>> far = other -> isSent ? other.senders : other.receivers;
        Predicate<Services.Operation> back = other -> overlap(near.apply(other), own, Route.End::process);
        List<Predicate<Services.Operation>> choices = List.of(
                other -> overlap(near.apply(other), own, end -> List.of(end.process(), end.link())),
                back.and(other -> isSent && overlap(other.senders, callback.receivers, Route.End::process)),
                back.and(other -> far.apply(other).isEmpty()),
                other -> overlap(other.receivers, own, Route.End::process));
        return choices.stream()
                .map(choice -> IntStream.range(0, operations.size())
                        .filter(other -> operations.get(other) != callback && choice.test(operations.get(other)))
                        .boxed()
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static boolean overlap(Set<Route.End> some, Set<Route.End> others, Function<Route.End, Object> key) {
        return !Collections.disjoint(
                some.stream().map(key).toList(), others.stream().map(key).toList());
    }
}
