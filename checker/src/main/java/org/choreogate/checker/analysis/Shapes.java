package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/** Makes shapes, and remembers them: identical components and clusters are composed and minimised once. */
final class Shapes {
    /**
     * A product and its quotient by divergence-preserving branching bisimulation.
     *
     * @param blocks the state of the result for each state of the product
     */
    record Merge(PairProduct product, IntList blocks, Shape result) {}

    private record Key(Graph graph, int labels) {}

    private final Meter meter;
    private final Map<Key, Shape> shapes = new HashMap<>();
    private final Map<Recipe, Merge> merges = new HashMap<>();

    /** A number of edges that the product is known to exceed. */
    private final Map<Recipe, Long> tooLarge = new HashMap<>();

    Shapes(Meter meter) {
        this.meter = meter;
    }

    /** A component as it matters to what the findings still lack. */
    Shape of(int component, Findings findings) {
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
        return intern(edges.build(graph.states()), source.alphabet().size());
    }

    /** One state, and no labels. */
    Shape nothing() {
        return intern(new Graph.Builder().build(1), 0);
    }

    /** Empty if the product is not known yet and has more edges than that. */
    Optional<Merge> merge(Recipe recipe, long mostEdges) {
        Merge merge = merges.get(recipe);
        if (merge == null && tooLarge.getOrDefault(recipe, 0L) < mostEdges) {
            PairProduct product = new PairProduct(recipe);
            Optional<Graph> graph = product.explore(mostEdges, meter);
            if (graph.isPresent()) {
                Bisimulation classes = new Bisimulation(graph.get(), true, meter);
                merge = new Merge(
                        product, IntArrayList.wrap(classes.blocks), intern(classes.quotient, recipe.labels()));
                merges.put(recipe, merge);
            } else {
                tooLarge.put(recipe, mostEdges);
            }
        }
        return Optional.ofNullable(merge);
    }

    private Shape intern(Graph graph, int labels) {
        return shapes.computeIfAbsent(new Key(graph, labels), key -> new Shape(graph, labels));
    }
}
