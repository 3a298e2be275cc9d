package org.choreogate.checker.ltl;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;

/** Searches a whole state graph for a shortest run after which nothing can satisfy a formula. */
final class BadPrefix {
    private record Position(int state, BitSet values, Residual open) {}

    private BadPrefix() {}

    static Optional<Violation> find(Lts system, Ltl formula, Letters letters, Limits limits) {
        IntUnaryOperator letterOf = letters.of(system);
        Digraph.Successors<Position> steps = (from, edge) -> {
            if (from.state() == Lts.ERROR || from.open().equals(Residual.TRUE)) {
                return;
            }
            for (int i = system.first(from.state()); i < system.first(from.state() + 1); i++) {
                int letter = letterOf.applyAsInt(system.action(i));
                boolean seen = letter != Letters.UNSEEN;
                BitSet values = seen ? letters.after(from.values(), letter) : from.values();
                Residual open = seen ? from.open().after(values, formula.factory) : from.open();
                edge.accept(new Position(system.target(i), letters.lasting(values), open), system.action(i));
            }
        };
        Predicate<Position> failed = position -> position.open().equals(Residual.FALSE);
        Position start = new Position(0, letters.initial(), Residual.of(formula));
        Digraph<Position> graph = Digraph.upTo(failed, List.of(start), steps, limits);
        int last = graph.size() - 1;
        return failed.test(graph.node(last))
                ? Optional.of(new Violation(graph.pathTo(last, system.alphabet()), Optional.empty()))
                : Optional.empty();
    }
}
