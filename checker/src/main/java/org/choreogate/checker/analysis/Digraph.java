package org.choreogate.checker.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.choreogate.checker.lts.Lts;

/**
 * A labelled graph, unfolded breadth first from its roots, for analyses whose nodes are more than the states of a
 * network. Nodes are numbered in the order in which they are found.
 */
public final class Digraph<K> {
    /** Lists the edges of a node. */
    public interface Successors<K> {
        void of(K node, ObjIntConsumer<K> targetAndLabel);
    }

    private final List<K> nodes = new ArrayList<>();
    private int[] first = new int[16];
    private int[] parents = new int[16];
    private int[] labels = new int[16];
    private int[] targets = new int[16];
    private int edges;

    private Digraph() {}

    /** @throws LimitReached if a limit stops it */
    public static <K> Digraph<K> of(List<K> roots, Successors<K> successors, Limits limits) {
        return upTo(node -> false, roots, successors, limits);
    }

    /** Stops at the first goal, which is then the last node. Only its path means anything in that case. */
    public static <K> Digraph<K> upTo(Predicate<K> goal, List<K> roots, Successors<K> successors, Limits limits) {
        Digraph<K> graph = new Digraph<>();
        Map<K, Integer> numbers = new HashMap<>();
        roots.forEach(root -> graph.number(root, -1, numbers));
        for (int node = 0; node < graph.size(); node++) {
            if (goal.test(graph.node(node))) {
                graph.nodes.subList(node + 1, graph.size()).clear();
                break;
            } else if (graph.size() > limits.states()) {
                throw new LimitReached(Limit.STATES);
            }
            limits.tick(0);
            int source = node;
            successors.of(graph.node(node), (target, label) -> graph.add(label, graph.number(target, source, numbers)));
            graph.first[node + 1] = graph.edges;
        }
        return graph;
    }

    /** The states of a system, with {@code ERROR} as a node without edges, and its action numbers as labels. */
    public static Digraph<Integer> of(Lts lts, Limits limits) {
        Successors<Integer> transitions = (state, edge) -> {
            if (state != Lts.ERROR) {
                for (int i = lts.first(state); i < lts.first(state + 1); i++) {
                    edge.accept(lts.target(i), lts.action(i));
                }
            }
        };
        return of(List.of(0), transitions, limits);
    }

    private int number(K node, int parent, Map<K, Integer> numbers) {
        Integer known = numbers.putIfAbsent(node, nodes.size());
        if (known != null) {
            return known;
        }
        if (nodes.size() + 1 == first.length) {
            first = Arrays.copyOf(first, 2 * first.length);
            parents = Arrays.copyOf(parents, first.length);
        }
        parents[nodes.size()] = parent;
        nodes.add(node);
        return nodes.size() - 1;
    }

    private void add(int label, int target) {
        if (edges == labels.length) {
            labels = Arrays.copyOf(labels, 2 * edges);
            targets = Arrays.copyOf(targets, 2 * edges);
        }
        labels[edges] = label;
        targets[edges++] = target;
    }

    public int size() {
        return nodes.size();
    }

    public int edges() {
        return edges;
    }

    public K node(int number) {
        return nodes.get(number);
    }

    /** The first edge of a node; {@code first(node + 1)} is one past its last. */
    public int first(int node) {
        return first[node];
    }

    public int label(int edge) {
        return labels[edge];
    }

    public int target(int edge) {
        return targets[edge];
    }

    /** The labels of a shortest path from a root, by their names. Negative ones are left out. */
    public List<String> pathTo(int node, List<String> names) {
        Deque<String> path = new ArrayDeque<>();
        for (int to = node; parents[to] >= 0; to = parents[to]) {
            int edge = first[parents[to]];
            while (targets[edge] != to) {
                edge++;
            }
            if (labels[edge] >= 0) {
                path.addFirst(names.get(labels[edge]));
            }
        }
        return List.copyOf(path);
    }

    /** The labels of the edges that leave these nodes, by their names. Negative ones are left out. */
    public Set<String> labelsOf(List<Integer> sources, List<String> names) {
        Set<String> found = new LinkedHashSet<>();
        for (int node : sources) {
            for (int edge = first[node]; edge < first[node + 1]; edge++) {
                if (labels[edge] >= 0) {
                    found.add(names.get(labels[edge]));
                }
            }
        }
        return found;
    }

    /** The strongly connected sets that no edge leaves, each in ascending order, and the nearest first. */
    public Collection<List<Integer>> terminalSets() {
        int[] component = StrongComponents.of(size(), this::first, this::target);
        BitSet left = new BitSet();
        for (int node = 0; node < size(); node++) {
            for (int edge = first[node]; edge < first[node + 1]; edge++) {
                if (component[targets[edge]] != component[node]) {
                    left.set(component[node]);
                }
            }
        }
        Map<Integer, List<Integer>> sets = new LinkedHashMap<>();
        for (int node = 0; node < size(); node++) {
            if (!left.get(component[node])) {
                sets.computeIfAbsent(component[node], key -> new ArrayList<>()).add(node);
            }
        }
        return sets.values();
    }

    /** The nodes from which a goal can be reached through passable nodes alone, and the goals themselves. */
    public BitSet reaching(BitSet goals, BitSet passable) {
        int[] last = new int[size()];
        Arrays.fill(last, -1);
        int[] previous = new int[edges];
        int[] sources = new int[edges];
        for (int node = passable.nextSetBit(0); node >= 0; node = passable.nextSetBit(node + 1)) {
            for (int edge = first[node]; edge < first[node + 1]; edge++) {
                sources[edge] = node;
                previous[edge] = last[targets[edge]];
                last[targets[edge]] = edge;
            }
        }
        BitSet reached = (BitSet) goals.clone();
        int[] stack = Arrays.copyOf(goals.stream().toArray(), size());
        for (int height = goals.cardinality(); height > 0; ) {
            for (int edge = last[stack[--height]]; edge >= 0; edge = previous[edge]) {
                if (!reached.get(sources[edge])) {
                    reached.set(sources[edge]);
                    stack[height++] = sources[edge];
                }
            }
        }
        return reached;
    }
}
