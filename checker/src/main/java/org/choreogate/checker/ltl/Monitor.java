package org.choreogate.checker.ltl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;

/**
 * A formula as one more component of a network, so that the ordinary search, with its reductions, can check it.
 *
 * <p>The monitor never blocks, and goes to {@code ERROR} when no continuation can satisfy the formula. For a promise,
 * such as {@code <>b} or {@code [](a -> <>b)}, it also keeps what is owed. When nothing is, it can do {@link #SETTLED},
 * and then owes all that is open at that time. The promise is broken in a terminal set of states without that action.
 */
final class Monitor {
    static final String SETTLED = "#settled";

    private static final int MOST_TRANSITIONS = 200_000;

    private final Ltl formula;
    private final Letters letters;

    /** What a promise adds at each position. */
    private final Residual renewed;

    /** Whether an action that no fluent names can make a difference. */
    private boolean seesIdle;

    private record State(BitSet values, Residual open, Residual owed) {}

    private static final State FAILED = new State(new BitSet(), Residual.FALSE, Residual.FALSE);

    private Monitor(Ltl formula, Letters letters) {
        this.formula = formula;
        this.letters = letters;
        this.renewed = renews(formula) ? Residual.of(formula.right()) : Residual.TRUE;
    }

    /** Empty if the formula has no such monitor, or only a very large one. */
    static Optional<Lts> of(Ltl formula, Letters letters, Limits limits) {
        Ltl promise = renews(formula) ? formula.right() : formula;
        if (!formula.isSafety() && (promise.has(Ltl.Kind.RELEASE) || promise.has(Ltl.Kind.NEXT))) {
            return Optional.empty();
        }
        Monitor monitor = new Monitor(formula, letters);
        State start = new State(letters.initial(), Residual.of(promise), Residual.TRUE);
        Limits small = limits.withStates(MOST_TRANSITIONS / letters.size());
        return LimitReached.unlessTooLarge(() -> Digraph.of(List.of(start), monitor::successors, small))
                .filter(graph -> !monitor.seesIdle || formula.isSafety())
                .map(monitor::system);
    }

    private static boolean renews(Ltl formula) {
        return formula.isAlways() && !formula.isSafety();
    }

    /**
     * The end of a run counts as idle steps for ever, which a component cannot observe. So a promise has a monitor only
     * if an idle step changes neither a state nor what the letter before it has left open.
     */
    private void successors(State state, ObjIntConsumer<State> edge) {
        if (state.equals(FAILED)) {
            return;
        }
        for (int letter = 0; letter < letters.size(); letter++) {
            BitSet values = letters.after(state.values(), letter);
            Residual left = state.open().after(values, formula.factory);
            Residual owed = state.owed().after(values, formula.factory);
            State next =
                    left.equals(Residual.FALSE) ? FAILED : new State(letters.lasting(values), left.and(renewed), owed);
            edge.accept(next, letter);
            seesIdle |= letter == Letters.IDLE && !next.equals(state);
            seesIdle |= !formula.isSafety() && !idle(left, values).equals(left);
        }
        if (!formula.isSafety() && state.owed().equals(Residual.TRUE)) {
            edge.accept(new State(state.values(), state.open(), idle(state.open(), state.values())), letters.size());
        }
    }

    private Residual idle(Residual residual, BitSet values) {
        return residual.after(letters.lasting(values), formula.factory);
    }

    private Lts system(Digraph<State> graph) {
        Lts.Builder lts = new Lts.Builder("monitor");
        Map<Integer, List<Integer>> actions = new HashMap<>();
        letters.byLabel().forEach((label, letter) -> {
            if (letter != Letters.IDLE || seesIdle) {
                actions.computeIfAbsent(letter, key -> new ArrayList<>()).add(lts.action(label));
            }
        });
        if (!formula.isSafety()) {
            actions.put(letters.size(), List.of(lts.action(SETTLED)));
        }
        int[] states = new int[graph.size()];
        for (int node = 0; node < states.length; node++) {
            states[node] = graph.node(node).equals(FAILED) ? Lts.ERROR : lts.addState("");
        }
        for (int node = 0; node < states.length; node++) {
            for (int edge = graph.first(node); edge < graph.first(node + 1); edge++) {
                for (int action : actions.getOrDefault(graph.label(edge), List.of())) {
                    lts.addTransition(states[node], action, states[graph.target(edge)]);
                }
            }
        }
        return lts.build();
    }
}
