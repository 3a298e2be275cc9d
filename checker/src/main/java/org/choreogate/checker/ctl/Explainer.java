package org.choreogate.checker.ctl;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.analysis.Branching;
import org.choreogate.checker.analysis.Digraph;

/** Follows a formula from the start along one run, for as long as that has a part which asks for some run. */
final class Explainer {
    private final Kripke kripke;
    private final Digraph<Kripke.Node> graph;
    private final Valuation valuation;
    private final List<Integer> stem = new ArrayList<>();
    private final List<Integer> loop = new ArrayList<>();
    private final List<Evidence.Claim> claims = new ArrayList<>();

    /** The parts that were found to need no run from the present node. */
    private final Set<Ctl> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    private int node = Kripke.START;

    Explainer(Kripke kripke, Valuation valuation) {
        this.kripke = kripke;
        this.valuation = valuation;
        graph = kripke.graph;
    }

    /** The formula must surely hold at the start. */
    Evidence of(int subject, Ctl formula, Branching.Stage stage) {
        explain(formula, true);
        Branching.Run run = loop.isEmpty()
                ? stage.run(kripke.moves(stem), kripke.isHalt(node))
                : stage.lasso(kripke.moves(stem), kripke.moves(loop));
        Kripke.Node last = graph.node(node);
        Optional<String> end = last.effect().moments().get(last.moment()).stream()
                .filter(atom -> kripke.isEnd(node) && !atom.equals(Ctl.STEP))
                .findFirst();
        return new Evidence(subject, run, end, List.copyOf(claims));
    }

    /** Returns whether the formula has taken the run to its end. */
    private boolean explain(Ctl formula, boolean holds) {
        if (valuation.at(node, formula) != Truth.of(holds) || !settled.add(formula)) {
            return false;
        } else if (formula instanceof Ctl.Written written) {
            boolean isShown = explain(written.formula(), holds);
            if (!isShown) {
                claims.add(new Evidence.Claim(written.text(), holds));
            }
            return isShown;
        } else if (formula instanceof Ctl.Not not) {
            return explain(not.operand(), !holds);
        } else if (formula instanceof Ctl.And and) {
            return explain(and.left(), holds) || explain(and.right(), holds);
        } else if (holds && formula instanceof Ctl.Until until) {
            BitSet goals = valuation.sure(until.goal());
            advance(
                    goals.get(node)
                            ? List.of()
                            : path(valuation.sure(until.condition()), goals).orElseThrow());
            explain(until.goal(), true);
        } else if (holds && formula instanceof Ctl.Next next) {
            BitSet steps = valuation.steps();
            advance(path(valuation.outside(steps), Valuation.both(steps, valuation.sure(next.operand())))
                    .orElseThrow());
            explain(next.operand(), true);
        } else if (holds && formula instanceof Ctl.Always) {
            stay(valuation.sure(formula));
        } else {
            return false;
        }
        return true;
    }

    /** A run that ends says more than one that loops, so it is looked for first. */
    private void stay(BitSet allowed) {
        BitSet ends = new BitSet();
        allowed.stream().filter(kripke::isEnd).forEach(ends::set);
        Optional<List<Integer>> ending = ends.get(node) ? Optional.of(List.of()) : path(allowed, ends);
        if (ending.isPresent()) {
            advance(ending.get());
            return;
        }
        BitSet passed = new BitSet();
        int walker = node;
        while (!passed.get(walker)) {
            passed.set(walker);
            int edge = graph.first(walker);
            while (!allowed.get(graph.target(edge))) {
                edge++;
            }
            walker = graph.target(edge);
        }
        BitSet knot = new BitSet();
        knot.set(walker);
        advance(walker == node ? List.of() : path(allowed, knot).orElseThrow());
        loop.addAll(path(allowed, knot).orElseThrow());
    }

    private void advance(List<Integer> edges) {
        stem.addAll(edges);
        node = edges.isEmpty() ? node : graph.target(edges.get(edges.size() - 1));
        claims.clear();
        settled.clear();
    }

    /** The edges, at least one, of a shortest path from the present node through passable ones to a goal. */
    private Optional<List<Integer>> path(BitSet passable, BitSet goals) {
        int[] arrivals = new int[graph.size()];
        int[] sources = new int[graph.size()];
        BitSet seen = new BitSet();
        seen.set(node);
        IntArrayList queue = IntArrayList.of(node);
        for (int index = 0; index < queue.size(); index++) {
            int source = queue.getInt(index);
            for (int edge = graph.first(source); edge < graph.first(source + 1); edge++) {
                int target = graph.target(edge);
                if (goals.get(target)) {
                    Deque<Integer> edges = new ArrayDeque<>(List.of(edge));
                    for (int at = source; at != node; at = sources[at]) {
                        edges.addFirst(arrivals[at]);
                    }
                    return Optional.of(List.copyOf(edges));
                } else if (passable.get(target) && !seen.get(target)) {
                    seen.set(target);
                    arrivals[target] = edge;
                    sources[target] = source;
                    queue.add(target);
                }
            }
        }
        return Optional.empty();
    }
}
