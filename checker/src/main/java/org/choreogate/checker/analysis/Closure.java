package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import org.choreogate.checker.lts.Graph;
import org.choreogate.checker.lts.Lts;

/** What silent steps can reach. */
final class Closure {
    private Closure() {}

    /** The states themselves and all that follow by {@code tau}, with {@code ERROR} if it is among them; sorted. */
    static IntList of(Graph graph, IntList states) {
        IntSet seen = new IntOpenHashSet(states);
        IntArrayList closure = new IntArrayList(seen);
        for (int index = 0; index < closure.size(); index++) {
            int state = closure.getInt(index);
            if (state == Lts.ERROR) {
                continue;
            }
            for (int edge = graph.seek(state, Lts.TAU);
                    edge < graph.first(state + 1) && graph.action(edge) == Lts.TAU;
                    edge++) {
                if (seen.add(graph.target(edge))) {
                    closure.add(graph.target(edge));
                }
            }
        }
        closure.sort(null);
        return closure;
    }
}
