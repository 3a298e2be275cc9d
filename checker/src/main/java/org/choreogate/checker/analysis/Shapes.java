package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/** Makes shapes, and remembers them: identical components and clusters are composed and minimised once. */
final class Shapes {
    /** What becomes of a label that has no edge. */
    static final int NEVER = -1;

    /**
     * A graph as a shape, in which no two labels have the same edges.
     *
     * @param labels the shape's label for each of the graph's, or {@link #NEVER}
     */
    record Compact(Shape shape, IntList labels) {}

    /**
     * A product and its quotient by divergence-preserving branching bisimulation, and then weak if that is cheap.
     *
     * @param blocks the state of the result for each state of the product
     */
    record Merge(PairProduct product, IntList blocks, Compact result) {}

    private static final int WEAK_STEPS_FOR_AN_EDGE = 32;

    private record Key(Graph graph, int labels) {}

    private final Meter meter;
    private final Map<Graph, Shape> shapes = new HashMap<>();
    private final Map<Key, Compact> compacts = new HashMap<>();
    private final Map<Recipe, Merge> merges = new HashMap<>();

    /** A number of edges that the product is known to exceed. */
    private final Map<Recipe, Long> tooLarge = new HashMap<>();

    /** Whether merges stop at branching bisimulation, which keeps the choices of every state along a silent path. */
    final boolean keepsChoices;

    Shapes(Meter meter) {
        this(meter, false);
    }

    Shapes(Meter meter, boolean keepsChoices) {
        this.meter = meter;
        this.keepsChoices = keepsChoices;
    }

    /** A component as it matters to what the findings still lack. */
    Compact of(int component, Findings findings) {
        Tables tables = findings.tables;
        Tables.Component source = tables.components.get(component);
        Graph graph = source.graph();
        Graph.Builder edges = new Graph.Builder();
        for (int state = 0; state < graph.states(); state++) {
            for (int edge = graph.first(state); edge < graph.first(state + 1); edge++) {
                int label = graph.action(edge);
                int target = graph.target(edge);
                if (target == Lts.ERROR) {
                    int action = label < 0
                            ? tables.privateAction(component, label)
                            : source.alphabet().getInt(label);
                    target = findings.wantsFailure(action, component) ? Lts.ERROR : Tables.MUTED;
                }
                edges.add(state, label, target);
            }
            if (!source.isEnd().test(state)) {
                edges.add(state, Shape.UNFINISHED, state);
            }
            if (findings.wantsDeadlockAt(tables.firstPlace[component] + state)) {
                edges.add(state, Shape.NOVEL, state);
            }
        }
        meter.addWork(graph.edges());
        return compact(edges.build(graph.states()), source.alphabet().size());
    }

    /** One state, and no labels. */
    Shape nothing() {
        return compact(new Graph.Builder().build(1), 0).shape();
    }

    /** Empty if the product is not known yet and has more edges than that. */
    Optional<Merge> merge(Recipe recipe, long mostEdges) {
        Merge merge = merges.get(recipe);
        if (merge == null && tooLarge.getOrDefault(recipe, 0L) < mostEdges) {
            PairProduct product = new PairProduct(recipe);
            Optional<Graph> graph = product.explore(mostEdges, meter);
            if (graph.isPresent()) {
                Quotient quotient = Quotient.branching(graph.get(), true, meter);
                if (!keepsChoices) {
                    quotient = quotient.weakened(
                            (long) WEAK_STEPS_FOR_AN_EDGE * quotient.graph().edges(), meter);
                }
                merge = new Merge(product, quotient.blocks(), compact(quotient.graph(), recipe.labels()));
                merges.put(recipe, merge);
            } else {
                tooLarge.put(recipe, mostEdges);
            }
        }
        return Optional.ofNullable(merge);
    }

    private Compact compact(Graph graph, int labels) {
        return compacts.computeIfAbsent(new Key(graph, labels), key -> {
            IntList classes = classify(graph, labels);
            Graph.Builder edges = new Graph.Builder();
            for (int state = 0; state < graph.states(); state++) {
                for (int edge = graph.first(state); edge < graph.first(state + 1); edge++) {
                    int label = graph.action(edge) == Quotient.DIVERGES ? Lts.TAU : graph.action(edge);
                    edges.add(state, label < 0 ? label : classes.getInt(label), graph.target(edge));
                }
            }
            Graph result = edges.build(graph.states());
            int count = classes.intStream().max().orElse(NEVER) + 1;
            return new Compact(shapes.computeIfAbsent(result, same -> new Shape(result, count)), classes);
        });
    }

    /** Gives labels with the same edges the same number. */
    private static IntList classify(Graph graph, int labels) {
        IntArrayList[] edges = new IntArrayList[labels];
        Arrays.setAll(edges, label -> new IntArrayList());
        for (int state = 0; state < graph.states(); state++) {
            for (int edge = graph.seek(state, 0); edge < graph.first(state + 1); edge++) {
                edges[graph.action(edge)].add(state);
                edges[graph.action(edge)].add(graph.target(edge));
            }
        }
        Map<IntList, Integer> numbers = new HashMap<>(Map.of(IntList.of(), NEVER));
        IntList classes = new IntArrayList(labels);
        for (IntList ofLabel : edges) {
            classes.add((int) numbers.computeIfAbsent(ofLabel, key -> numbers.size() - 1));
        }
        return classes;
    }
}
