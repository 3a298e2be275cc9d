package org.choreogate.gate.export;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Minimisation;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.translator.chart.synthesis.Automata;

/** Transition systems to compare. */
final class Systems {
    private Systems() {}

    /** @param steps lists a state's steps; the empty label is silent */
    static <K> Lts of(K start, BiConsumer<K, BiConsumer<String, K>> steps) {
        Lts.Builder lts = new Lts.Builder("");
        Digraph<K> graph = Digraph.of(
                List.of(start),
                (state, edge) -> steps.accept(
                        state, (label, target) -> edge.accept(target, label.isEmpty() ? Lts.TAU : lts.action(label))),
                Limits.none().withStates(200_000));
        return Automata.of(lts, graph, state -> false);
    }

    private record Point(int state, List<String> pending) {}

    /** The product, with a row of actions for each label. A step into ERROR leads to the action error, for ever. */
    static Lts of(Network network, Function<String, List<String>> actions, Function<String, String> failing) {
        Lts product = Product.of("", network, Limits.none().withStates(200_000));
        return of(new Point(0, List.of()), (point, step) -> {
            if (!point.pending().isEmpty()) {
                step.accept(
                        point.pending().get(0),
                        new Point(
                                point.state(),
                                point.pending().subList(1, point.pending().size())));
            } else if (point.state() == Lts.ERROR) {
                step.accept("error", point);
            } else {
                for (int edge = product.first(point.state()); edge < product.first(point.state() + 1); edge++) {
                    String label = product.alphabet().get(product.action(edge));
                    List<String> row =
                            product.target(edge) == Lts.ERROR ? List.of(failing.apply(label)) : actions.apply(label);
                    step.accept(row.get(0), new Point(product.target(edge), row.subList(1, row.size())));
                }
            }
        });
    }

    /** With every label as it is. */
    static Lts of(Network network) {
        return of(network, List::of, label -> label);
    }

    static boolean areEquivalent(Lts one, Lts other) {
        return Minimisation.areEquivalent(one, other, Limits.none());
    }
}
