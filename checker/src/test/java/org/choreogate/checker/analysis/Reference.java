package org.choreogate.checker.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** The plainest explorer there is: lists for states, maps for the graph, and no code shared with the engine. */
final class Reference {
    static final String TAU = "tau";

    /** @param failing the components that can go to {@code ERROR}, if this stands for the error; else empty */
    record Edge(String label, List<Integer> target, Set<Integer> failing) {}

    final List<Integer> initial;
    final Map<List<Integer>, List<Edge>> graph = new LinkedHashMap<>();

    private final List<Lts> components;
    private final Set<String> labels = new TreeSet<>();

    Reference(Network network) {
        components = network.components();
        components.forEach(component -> labels.addAll(component.alphabet()));
        initial = Collections.nCopies(components.size(), 0);
        reach(Set.of(initial), edge -> true);
    }

    List<Edge> edges(List<Integer> state) {
        return graph.computeIfAbsent(state, key -> {
            List<Edge> edges = new ArrayList<>();
            for (String label : labels) {
                addEdges(
                        state,
                        label,
                        IntStream.range(0, state.size())
                                .filter(index ->
                                        components.get(index).alphabet().contains(label))
                                .toArray(),
                        edges);
            }
            for (int component = 0; component < state.size(); component++) {
                addEdges(state, TAU, new int[] {component}, edges);
            }
            return edges;
        });
    }

    private void addEdges(List<Integer> state, String label, int[] participants, List<Edge> edges) {
        List<List<Integer>> targets = List.of(state);
        Set<Integer> failing = new TreeSet<>();
        for (int component : participants) {
            Lts lts = components.get(component);
            List<Integer> moves = IntStream.range(lts.first(state.get(component)), lts.first(state.get(component) + 1))
                    .filter(edge -> label.equals(
                            lts.action(edge) == Lts.TAU ? TAU : lts.alphabet().get(lts.action(edge))))
                    .mapToObj(lts::target)
                    .toList();
            if (moves.isEmpty()) {
                return;
            }
            if (moves.contains(Lts.ERROR)) {
                failing.add(component);
            }
            targets = targets.stream()
                    .flatMap(target -> moves.stream()
                            .filter(move -> move != Lts.ERROR)
                            .map(move -> {
                                List<Integer> copy = new ArrayList<>(target);
                                copy.set(component, move);
                                return copy;
                            }))
                    .toList();
        }
        targets.forEach(target -> edges.add(new Edge(label, target, Set.of())));
        if (!failing.isEmpty()) {
            edges.add(new Edge(label, state, failing));
        }
    }

    Set<List<Integer>> reach(Set<List<Integer>> from, Predicate<Edge> allowed) {
        Set<List<Integer>> seen = new LinkedHashSet<>(from);
        Deque<List<Integer>> queue = new ArrayDeque<>(from);
        while (!queue.isEmpty()) {
            for (Edge edge : edges(queue.remove())) {
                if (allowed.test(edge) && seen.add(edge.target())) {
                    queue.add(edge.target());
                }
            }
        }
        return seen;
    }

    /** The states in which a run with these labels can end. */
    Set<List<Integer>> after(List<String> run) {
        Set<List<Integer>> states = reach(Set.of(initial), edge -> edge.label().equals(TAU));
        for (String label : run) {
            states = reach(
                    edgesOf(states)
                            .filter(edge ->
                                    edge.label().equals(label) && edge.failing().isEmpty())
                            .map(Edge::target)
                            .collect(Collectors.toSet()),
                    edge -> edge.label().equals(TAU));
        }
        return states;
    }

    Stream<Edge> edgesOf(Collection<List<Integer>> states) {
        return states.stream().flatMap(state -> edges(state).stream());
    }

    Set<String> labelsOf(Collection<List<Integer>> states) {
        return edgesOf(states)
                .map(Edge::label)
                .filter(label -> !label.equals(TAU))
                .collect(Collectors.toSet());
    }

    boolean isDeadlock(List<Integer> state) {
        return edges(state).isEmpty()
                && !IntStream.range(0, state.size())
                        .allMatch(index -> components.get(index).isEnd(state.get(index)));
    }

    /** The terminal sets that have a transition but no error. */
    Set<Set<List<Integer>>> endlessSets() {
        Map<List<Integer>, Set<List<Integer>>> futures = new HashMap<>();
        graph.keySet().forEach(state -> futures.put(state, reach(Set.of(state), edge -> true)));
        return futures.values().stream()
                .filter(future ->
                        future.stream().allMatch(state -> futures.get(state).size() == future.size()))
                .filter(future -> edgesOf(future).findAny().isPresent())
                .filter(future ->
                        edgesOf(future).allMatch(edge -> edge.failing().isEmpty()))
                .collect(Collectors.toSet());
    }

    /** The fewest steps to each state. */
    Map<List<Integer>, Integer> distances() {
        Map<List<Integer>, Integer> distances = new HashMap<>(Map.of(initial, 0));
        graph.forEach((state, edges) ->
                edges.forEach(edge -> distances.putIfAbsent(edge.target(), distances.get(state) + 1)));
        return distances;
    }
}
