package org.choreogate.checker.analysis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.choreogate.checker.lts.Lts;

/** What silent steps can reach. */
final class Closure {
    private Closure() {}

    /** The states themselves and all that follow by {@code tau}, with {@code ERROR} if it is among them. */
    static Set<Integer> of(Lts lts, Set<Integer> states) {
        Set<Integer> closure = new HashSet<>(states);
        Deque<Integer> pending = new ArrayDeque<>(states);
        while (!pending.isEmpty()) {
            int state = pending.pop();
            if (state != Lts.ERROR) {
                for (int edge = lts.first(state); edge < lts.first(state + 1) && lts.action(edge) == Lts.TAU; edge++) {
                    if (closure.add(lts.target(edge))) {
                        pending.push(lts.target(edge));
                    }
                }
            }
        }
        return closure;
    }
}
