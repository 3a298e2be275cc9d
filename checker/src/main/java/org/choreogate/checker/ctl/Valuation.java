package org.choreogate.checker.ctl;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.lts.Graph;

/**
 * Where formulas hold, in three values. What is sure holds whatever lies behind the unknown node, and what is not
 * possible fails whatever does.
 */
final class Valuation {
    private final Kripke kripke;
    private final Digraph<Kripke.Node> graph;
    private final IdentityHashMap<Ctl, Nodes> known = new IdentityHashMap<>();

    /** From each node to those that lead to it, with the edge as the action. */
    private final Graph reversed;

    /** The sets are never changed. */
    private record Nodes(BitSet sure, BitSet possible) {}

    Valuation(Kripke kripke) {
        this.kripke = kripke;
        graph = kripke.graph;
        Graph.Builder edges = new Graph.Builder();
        for (int node = 0; node < graph.size(); node++) {
            for (int edge = graph.first(node); edge < graph.first(node + 1); edge++) {
                edges.add(graph.target(edge), edge, node);
            }
        }
        reversed = edges.build(graph.size());
    }

    Truth at(int node, Ctl formula) {
        Nodes nodes = of(formula);
        return nodes.sure().get(node) ? Truth.TRUE : nodes.possible().get(node) ? Truth.UNKNOWN : Truth.FALSE;
    }

    /** Where the formula surely holds. No run is sure to go through the unknown node, so that is left out. */
    BitSet sure(Ctl formula) {
        return with(of(formula).sure(), false);
    }

    BitSet steps() {
        return kripke.where(Ctl.STEP);
    }

    private Nodes of(Ctl formula) {
        Nodes nodes = known.get(formula);
        if (nodes == null) {
            nodes = evaluate(formula);
            known.put(formula, nodes);
        }
        return nodes;
    }

    private Nodes evaluate(Ctl formula) {
        if (formula instanceof Ctl.Written written) {
            return of(written.formula());
        } else if (formula instanceof Ctl.Atom atom) {
            BitSet nodes = kripke.where(atom.name());
            return new Nodes(nodes, with(nodes, true));
        } else if (formula instanceof Ctl.Not not) {
            return new Nodes(
                    outside(of(not.operand()).possible()),
                    outside(of(not.operand()).sure()));
        } else if (formula instanceof Ctl.And and) {
            Nodes left = of(and.left());
            Nodes right = of(and.right());
            return new Nodes(both(left.sure(), right.sure()), both(left.possible(), right.possible()));
        } else if (formula instanceof Ctl.Until until) {
            return new Nodes(
                    graph.reaching(sure(until.goal()), sure(until.condition())),
                    graph.reaching(
                            of(until.goal()).possible(), of(until.condition()).possible()));
        } else if (formula instanceof Ctl.Always always) {
            return new Nodes(
                    staying(sure(always.operand())),
                    staying(of(always.operand()).possible()));
        } else if (formula instanceof Ctl.Next next) {
            return new Nodes(
                    beforeStep(sure(next.operand())),
                    beforeStep(of(next.operand()).possible()));
        }
        return new Nodes(outside(new BitSet()), outside(new BitSet()));
    }

    /** The nodes from which some run has its next step at a goal. */
    private BitSet beforeStep(BitSet goals) {
        BitSet steps = with(steps(), true);
        BitSet nodes = new BitSet();
        graph.reaching(both(goals, steps), outside(steps)).stream().forEach(node -> {
            for (int edge = reversed.first(node); edge < reversed.first(node + 1); edge++) {
                nodes.set(reversed.target(edge));
            }
        });
        return nodes;
    }

    /** The nodes from which some run stays among these for ever. */
    private BitSet staying(BitSet allowed) {
        BitSet nodes = (BitSet) allowed.clone();
        int[] ways = new int[graph.size()];
        Arrays.setAll(ways, node -> graph.first(node + 1) - graph.first(node));
        IntArrayList gone = IntArrayList.toList(outside(allowed).stream());
        while (!gone.isEmpty()) {
            int node = gone.popInt();
            for (int edge = reversed.first(node); edge < reversed.first(node + 1); edge++) {
                int source = reversed.target(edge);
                if (--ways[source] == 0 && nodes.get(source)) {
                    nodes.clear(source);
                    gone.push(source);
                }
            }
        }
        return nodes;
    }

    BitSet outside(BitSet nodes) {
        BitSet others = (BitSet) nodes.clone();
        others.flip(0, graph.size());
        return others;
    }

    static BitSet both(BitSet one, BitSet other) {
        BitSet common = (BitSet) one.clone();
        common.and(other);
        return common;
    }

    private static BitSet with(BitSet nodes, boolean unknown) {
        BitSet changed = (BitSet) nodes.clone();
        changed.set(Kripke.UNKNOWN, unknown);
        return changed;
    }
}
