package org.choreogate.conformance.automata;

import java.util.List;
import java.util.function.IntFunction;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Signature;

/**
 * The processes at the two ends of a route.
 *
 * @param callers for each calling process, those of its views that know the route
 * @param senders all of those in one list
 * @param fromClient whether an open client may be the caller
 * @param toOutside whether an open provider may be the one that is called
 */
record Ends(
        List<List<Party>> callers,
        List<List<Party>> providers,
        List<Party> senders,
        List<Party> receivers,
        boolean fromClient,
        boolean toOutside,
        boolean keyless) {
    /** @param views gives the machines of a process */
    static Ends of(Route route, IntFunction<List<Machine>> views) {
        List<List<Party>> callers = route.senders().stream()
                .map(end -> parties(route.signature(), end, views.apply(end.process()), true))
                .toList();
        List<List<Party>> providers = route.receivers().stream()
                .map(end -> parties(route.signature(), end, views.apply(end.process()), false))
                .toList();
        List<Party> receivers = providers.stream().flatMap(List::stream).toList();
        return new Ends(
                callers,
                providers,
                callers.stream().flatMap(List::stream).toList(),
                receivers,
                route.receivers().stream().anyMatch(Route.End::open),
                receivers.isEmpty() || route.senders().stream().anyMatch(Route.End::open),
                route.signature().lacksKeys());
    }

    static List<Party> parties(Signature signature, Route.End end, List<Machine> views, boolean calls) {
        List<Party> all = views.stream()
                .map(machine -> new Party(machine, end, signature, calls))
                .toList();
        List<Party> concerned = all.stream()
                .filter(party -> party.request != Machine.NONE || party.machine.overflows.get(0))
                .toList();
        return concerned.isEmpty() ? all.subList(0, 1) : concerned;
    }
}
