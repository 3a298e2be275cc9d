package org.choreogate.gate.monitor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.choreogate.conformance.model.Route;

/** Names the two parties and the scope of each route, all of which follow from the routes' ends. */
final class Naming {
    private final List<Route> routes;
    private final IntFunction<String> processes;
    private final Map<Integer, String> scopes = new HashMap<>();

    private Naming(List<Route> routes, IntFunction<String> processes) {
        this.routes = routes;
        this.processes = processes;
        findScopes();
    }

    /** The same routes, with those names. The functions give the names of services and processes by their numbers. */
    static List<Route> of(List<Route> routes, IntFunction<String> services, IntFunction<String> processes) {
        Naming naming = new Naming(routes, processes);
        return routes.stream()
                .map(route -> naming.named(route, services.apply(route.service())))
                .toList();
    }

    private Route named(Route route, String service) {
        return new Route(
                route.service(),
                route.signature(),
                party(route.senders(), route.receivers(), "a client"),
                party(route.receivers(), route.senders(), service),
                scopes.getOrDefault(route.service(), service),
                route.senders(),
                route.receivers(),
                route.served(),
                route.unobserved(),
                route.deadline());
    }

    /** Services are in one scope if processes connect them. It is named after the first of those in the alphabet. */
    private void findScopes() {
        Map<Integer, List<Integer>> used = new HashMap<>();
        Map<Integer, List<Integer>> users = new HashMap<>();
        for (Route route : routes) {
            for (List<Route.End> ends : List.of(route.senders(), route.receivers())) {
                for (Route.End end : ends) {
                    used.computeIfAbsent(end.process(), key -> new ArrayList<>())
                            .add(route.service());
                    users.computeIfAbsent(route.service(), key -> new ArrayList<>())
                            .add(end.process());
                }
            }
        }
        for (int first : used.keySet().stream()
                .sorted(Comparator.comparing(processes::apply))
                .toList()) {
            for (Deque<Integer> work = new ArrayDeque<>(List.of(first)); !work.isEmpty(); ) {
                for (int service : Objects.requireNonNullElse(used.remove(work.remove()), List.<Integer>of())) {
                    if (scopes.putIfAbsent(service, processes.apply(first)) == null) {
                        work.addAll(users.getOrDefault(service, List.of()));
                    }
                }
            }
        }
    }

    /** The processes at one end, and the links of those at the other end that have an open partner. */
    private String party(List<Route.End> own, List<Route.End> other, String otherwise) {
        Set<String> names = new LinkedHashSet<>();
        own.forEach(end -> names.add(processes.apply(end.process())));
        for (Route.End end : other) {
            if (end.open()) {
                names.add(end.link());
            }
        }
        return names.isEmpty()
                ? otherwise
                : names.size() == 1 ? names.iterator().next() : String.join(" or ", names);
    }
}
