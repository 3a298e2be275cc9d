package org.choreogate.checker.analysis;

import java.util.List;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/** FSP's {@code minimal}: the quotient by weak bisimulation, without silent self-loops, as LTSA makes it. */
public final class Minimisation {
    /** A self-loop that keeps ends apart from other states. */
    private static final int ENDS = -2;

    private Minimisation() {}

    /** @throws LimitReached if a limit stops it */
    public static Lts of(Lts lts, Limits limits) {
        return LimitReached.guard(() -> {
            Meter meter = new Meter(limits);
            return quotient(
                    lts,
                    branching(lts, meter)
                            .weakened(Long.MAX_VALUE, meter)
                            .blocks()
                            .toIntArray());
        });
    }

    /**
     * The quotient by branching bisimulation, which may be larger and costs far less.
     *
     * @throws LimitReached if a limit stops it
     */
    public static Lts branching(Lts lts, Limits limits) {
        return LimitReached.guard(
                () -> quotient(lts, branching(lts, new Meter(limits)).blocks().toIntArray()));
    }

    /**
     * Whether the two are weakly bisimilar, whatever their alphabets and ends.
     *
     * @throws LimitReached if a limit stops it
     */
    public static boolean areEquivalent(Lts one, Lts other, Limits limits) {
        Lts.Builder both = new Lts.Builder("");
        int root = both.addState("");
        int offset = 1;
        for (Lts side : List.of(one, other)) {
            both.addTransition(root, both.action("side " + offset), offset);
            for (int state = 0; state < side.states(); state++) {
                both.addState("");
                for (int edge = side.first(state); edge < side.first(state + 1); edge++) {
                    int action = side.action(edge);
                    int target = side.target(edge);
                    both.addTransition(
                            offset + state,
                            action == Lts.TAU
                                    ? action
                                    : both.action(side.alphabet().get(action)),
                            target == Lts.ERROR ? target : offset + target);
                }
            }
            offset += side.states();
        }
        Lts minimal = of(both.build(), limits);
        return minimal.target(minimal.first(root)) == minimal.target(minimal.first(root) + 1);
    }

    /** Branching bisimulation is finer and cheaper, and leaves few silent steps to saturate. */
    private static Quotient branching(Lts lts, Meter meter) {
        Graph.Builder marked = new Graph.Builder();
        for (int state = 0; state < lts.states(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                marked.add(state, lts.action(edge), lts.target(edge));
            }
            if (lts.isEnd(state)) {
                marked.add(state, ENDS, state);
            }
        }
        return Quotient.branching(marked.build(lts.states()), false, meter);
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
        Graph graph = Quotient.collapse(lts.graph(), blocks, count, false);
        for (int block = 0; block < count; block++) {
            for (int edge = graph.first(block); edge < graph.first(block + 1); edge++) {
                result.addTransition(block, graph.action(edge), graph.target(edge));
            }
        }
        return result.build();
    }
}
