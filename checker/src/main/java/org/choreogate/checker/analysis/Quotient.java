package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/**
 * A graph with equivalent states as one.
 *
 * @param blocks the new state for each old one; new states are numbered in the order of their first old ones
 */
record Quotient(Graph graph, IntList blocks) {
    /** Marks, as a visible self-loop, the states that can take silent steps for ever. */
    static final int DIVERGES = Integer.MIN_VALUE;

    /** Any number of silent steps, as an action that is not treated as silent. */
    private static final int SILENCE = DIVERGES + 1;

    /** By branching bisimulation. If divergence is kept, it shows as {@link #DIVERGES}. */
    static Quotient branching(Graph graph, boolean keepDivergence, Meter meter) {
        Bisimulation classes = new Bisimulation(graph, keepDivergence, meter);
        return new Quotient(classes.quotient, IntArrayList.wrap(classes.blocks));
    }

    /**
     * This one made coarser, by weak bisimulation, unless that takes more steps than allowed. Branching bisimulation
     * still counts how many like branches have a decision ahead of them; weak bisimulation does not.
     */
    Quotient weakened(long mostSteps, Meter meter) {
        Optional<Graph> saturated = saturate(mostSteps, meter);
        if (saturated.isEmpty()) {
            return this;
        }
        Bisimulation weak = new Bisimulation(saturated.get(), false, meter);
        return new Quotient(
                collapse(graph, weak.blocks, weak.quotient.states(), false),
                IntArrayList.toList(blocks.intStream().map(block -> weak.blocks[block])));
    }

    /** The graph with an edge for each weak step. Empty if that is too much, or pointless for lack of silent steps. */
    private Optional<Graph> saturate(long mostSteps, Meter meter) {
        List<IntList> closures = new ArrayList<>();
        long steps = 0;
        for (int state = 0; state < graph.states() && steps <= mostSteps; state++) {
            closures.add(Closure.of(graph, IntList.of(state)));
            steps += closures.get(state).size();
            meter.addWork(closures.get(state).size());
        }
        if (steps > mostSteps || steps == graph.states()) {
            return Optional.empty();
        }
        // A state's weak steps are its own, and those of the states one silent step on. These come earlier.
        int[] order = StrongComponents.of(
                graph.states(), graph::first, edge -> graph.action(edge) == Lts.TAU ? graph.target(edge) : -1);
        int[] states = new int[order.length];
        for (int state = 0; state < order.length; state++) {
            states[order[state]] = state;
        }
        long[][] weak = new long[states.length][];
        Graph.Builder saturated = new Graph.Builder();
        for (int state : states) {
            weak[state] = weakSteps(state, closures, weak);
            for (long step : weak[state]) {
                saturated.add(state, (int) (step >> 32), (int) step);
            }
            meter.addWork(weak[state].length);
            if (saturated.size() > mostSteps) {
                return Optional.empty();
            }
        }
        return Optional.of(saturated.build(states.length));
    }

    private long[] weakSteps(int state, List<IntList> closures, long[][] weak) {
        LongSet steps = new LongOpenHashSet();
        steps.add((long) SILENCE << 32 | state);
        for (int edge = graph.first(state); edge < graph.first(state + 1); edge++) {
            int target = graph.target(edge);
            long action = graph.action(edge) == Lts.TAU ? SILENCE : graph.action(edge);
            if (action == SILENCE && target >= 0) {
                steps.addAll(LongArrayList.wrap(weak[target]));
            } else {
                for (int to : target < 0 ? IntList.of(target) : closures.get(target)) {
                    steps.add(action << 32 | Integer.toUnsignedLong(to));
                }
            }
        }
        return steps.toLongArray();
    }

    /** The graph between groups of states. Silent edges within a group are dropped, or taken as a divergence. */
    static Graph collapse(Graph graph, int[] groups, int count, boolean diverge) {
        Graph.Builder result = new Graph.Builder();
        for (int state = 0; state < groups.length; state++) {
            for (int edge = graph.first(state); edge < graph.first(state + 1); edge++) {
                int target = graph.target(edge) < 0 ? graph.target(edge) : groups[graph.target(edge)];
                boolean inner = graph.action(edge) == Lts.TAU && target == groups[state];
                if (diverge || !inner) {
                    result.add(groups[state], inner ? DIVERGES : graph.action(edge), target);
                }
            }
        }
        return result.build(count);
    }
}
