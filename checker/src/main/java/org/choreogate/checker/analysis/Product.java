package org.choreogate.checker.analysis;

import java.util.Arrays;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** The reachable part of a network as one transition system. A state is an end if every component is at one. */
public final class Product {
    private Product() {}

    /** @throws LimitReached if a limit stops it */
    public static Lts of(String name, Network network, Limits limits) {
        return of(name, network, Priority.NONE, limits);
    }

    /** @throws LimitReached if a limit stops it */
    public static Lts of(String name, Network network, Priority priority, Limits limits) {
        Plain plain = new Plain(network);
        plain.explore(Question.DEADLOCKS, priority, limits);
        Lts.Builder product = new Lts.Builder(name);
        int[] actions = Arrays.stream(plain.tables.labels)
                .mapToInt(label -> label == null ? Lts.TAU : product.action(label))
                .toArray();
        for (int state = 0; state < plain.states.size(); state++) {
            product.addState("");
            if (plain.isEnd(state)) {
                product.markEnd(state);
            }
            for (Plain.Step step : plain.steps.get(state)) {
                product.addTransition(state, actions[step.action()], step.target());
            }
        }
        return product.build();
    }
}
