package org.choreogate.routes.pages;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.choreogate.routes.store.Pairings;

/**
 * Who calls whom, as a graph and as a matrix. Callers stand left of their providers. Of a large environment it shows
 * the calls with the gravest verdicts.
 *
 * @param omitted how many calls are not shown
 */
public record PartnerMap(
        List<Node> nodes,
        List<Edge> edges,
        List<Node> callers,
        List<Node> providers,
        int width,
        int height,
        int omitted) {
    private static final int MOST_PROCESSES = 40;
    private static final int MOST_CALLS = 300;
    private static final int COLUMN = 260;
    private static final int ROW = 58;

    public record Node(String deployment, String process, int x, int y) {}

    public record Edge(Node from, Node to, String verdict, long decision) {}

    private record Name(String deployment, String process) {}

    /** The edge in one cell of the matrix, if there is one. */
    public List<Edge> between(Node caller, Node provider) {
        return edges.stream()
                .filter(edge -> edge.from.equals(caller) && edge.to.equals(provider))
                .toList();
    }

    /** @param deployment the one whose calls are shown, if not all are */
    static PartnerMap of(Pairings pairings, Optional<String> deployment) {
        Pairings.Excerpt gravest = pairings.gravest(deployment, MOST_CALLS);
        List<Pairings.Entry> shown = new ArrayList<>();
        Set<Name> names = new LinkedHashSet<>();
        for (Pairings.Entry call : gravest.calls()) {
            List<Name> ends = List.of(caller(call), provider(call));
            if (names.size() < MOST_PROCESSES - 1 || names.containsAll(ends)) {
                names.addAll(ends);
                shown.add(call);
            }
        }
        Map<Name, Node> nodes = place(names, shown);
        List<Edge> edges = shown.stream()
                .map(call -> new Edge(
                        Objects.requireNonNull(nodes.get(caller(call))),
                        Objects.requireNonNull(nodes.get(provider(call))),
                        call.verdict(),
                        call.decision()))
                .toList();
        return new PartnerMap(
                List.copyOf(nodes.values()),
                edges,
                inOrder(edges, Edge::from),
                inOrder(edges, Edge::to),
                nodes.values().stream().mapToInt(Node::x).max().orElse(0) + COLUMN,
                nodes.values().stream().mapToInt(Node::y).max().orElse(0) + ROW,
                gravest.total() - shown.size());
    }

    /** Each process goes one column right of its rightmost caller, and no higher than its first. */
    private static Map<Name, Node> place(Set<Name> names, List<Pairings.Entry> calls) {
        Deque<Name> callersFirst = new ArrayDeque<>();
        Set<Name> seen = new HashSet<>();
        List<Name> reversed = new ArrayList<>(names);
        Collections.reverse(reversed);
        reversed.forEach(name -> order(name, calls, seen, callersFirst));
        Map<Name, Node> nodes = new LinkedHashMap<>();
        Map<Integer, Integer> free = new HashMap<>();
        for (Name name : callersFirst) {
            List<Node> callers = calls.stream()
                    .filter(call -> provider(call).equals(name))
                    .flatMap(call -> Stream.ofNullable(nodes.get(caller(call))))
                    .toList();
            int x = callers.stream().mapToInt(node -> node.x + COLUMN).max().orElse(0);
            int lowest = free.values().stream().max(Integer::compare).orElse(0);
            int y = Math.max(
                    free.getOrDefault(x, 0),
                    callers.stream().mapToInt(Node::y).min().orElse(lowest));
            free.put(x, y + ROW);
            nodes.put(name, new Node(name.deployment, name.process, x, y));
        }
        return nodes;
    }

    private static void order(Name name, List<Pairings.Entry> calls, Set<Name> seen, Deque<Name> callersFirst) {
        if (seen.add(name)) {
            calls.stream()
                    .filter(call -> caller(call).equals(name))
                    .forEach(call -> order(provider(call), calls, seen, callersFirst));
            callersFirst.addFirst(name);
        }
    }

    private static List<Node> inOrder(List<Edge> edges, Function<Edge, Node> end) {
        return edges.stream()
                .map(end)
                .distinct()
                .sorted(Comparator.comparing(Node::process).thenComparing(Node::deployment))
                .toList();
    }

    private static Name caller(Pairings.Entry call) {
        return new Name(call.callerDeployment(), call.caller());
    }

    private static Name provider(Pairings.Entry call) {
        return new Name(call.providerDeployment(), call.provider());
    }
}
