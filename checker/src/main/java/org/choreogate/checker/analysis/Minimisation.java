package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/** FSP's {@code minimal}: the quotient by weak bisimulation, without silent self-loops, as LTSA makes it. */
public final class Minimisation {
    /** A self-loop that keeps ends apart from other states. */
    private static final int ENDS = -2;

    /** Any number of silent steps, as an action that is not treated as silent. */
    private static final int SILENCE = -3;

    private Minimisation() {}

    /** @throws LimitReached if a limit stops it */
    public static Lts of(Lts lts, Limits limits) {
        return LimitReached.guard(() -> quotient(lts, blocks(lts, new Meter(limits))));
    }

    /** Branching bisimulation is finer and cheaper, and leaves few silent steps to saturate. */
    private static int[] blocks(Lts lts, Meter meter) {
        Graph.Builder marked = new Graph.Builder();
        for (int state = 0; state < lts.states(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                marked.add(state, lts.action(edge), lts.target(edge));
            }
            if (lts.isEnd(state)) {
                marked.add(state, ENDS, state);
            }
        }
        Bisimulation branching = new Bisimulation(marked.build(lts.states()), false, meter);
        Bisimulation weak = new Bisimulation(saturate(branching.quotient, meter), false, meter);
        return Arrays.stream(branching.blocks).map(block -> weak.blocks[block]).toArray();
    }

    private static Graph saturate(Graph graph, Meter meter) {
        List<IntList> closures = IntStream.range(0, graph.states())
                .mapToObj(state -> Closure.of(graph, IntList.of(state)))
                .toList();
        Graph.Builder saturated = new Graph.Builder();
        for (int state = 0; state < graph.states(); state++) {
            LongSet moves = new LongOpenHashSet();
            for (int from : closures.get(state)) {
                saturated.add(state, SILENCE, from);
                for (int edge = from < 0 ? 0 : graph.first(from); edge < graph.first(from + 1); edge++) {
                    int action = graph.action(edge);
                    int target = graph.target(edge);
                    if (action != Lts.TAU) {
                        for (int to : target < 0 ? IntList.of(target) : closures.get(target)) {
                            meter.addWork(1);
                            if (moves.add((long) action << 32 | Integer.toUnsignedLong(to))) {
                                saturated.add(state, action, to);
                            }
                        }
                    }
                }
            }
        }
        return saturated.build(graph.states());
    }

    private static Lts quotient(Lts lts, int[] blocks) {
        Lts.Builder result = new Lts.Builder(lts.name());
        lts.alphabet().forEach(result::action);
        int count = 0;
        for (int state = 0; state < blocks.length; state++) {
            if (blocks[state] == count) {
                count = result.addState(lts.stateName(state)) + 1;
            }
            if (lts.isEnd(state)) {
                result.markEnd(blocks[state]);
            }
        }
        Graph graph = Bisimulation.collapse(lts.graph(), blocks, count, false, Lts.TAU);
        for (int block = 0; block < count; block++) {
            for (int edge = graph.first(block); edge < graph.first(block + 1); edge++) {
                result.addTransition(block, graph.action(edge), graph.target(edge));
            }
        }
        return result.build();
    }
}
