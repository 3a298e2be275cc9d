package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.model.Prohibition;

/** Follows conversations through a model's negative scenarios. The arrays of their states are never changed. */
final class Prohibitions {
    /** The state of a scenario that has had its finding, or that may have missed a message. */
    static final int OFF = -1;

    final int[] start;

    private final List<Prohibition> all;
    private final Map<Prohibition.Symbol, List<Use>> uses = new HashMap<>();

    private record Use(int prohibition, int symbol) {}

    /** @param hidden the routes whose traffic the monitor does not see */
    Prohibitions(List<Prohibition> all, BitSet hidden) {
        this.all = all;
        start = new int[all.size()];
        for (int number = 0; number < all.size(); number++) {
            List<Prohibition.Symbol> symbols = all.get(number).symbols();
            start[number] = heeds(number, hidden) ? OFF : 0;
            for (int symbol = 0; symbol < symbols.size(); symbol++) {
                uses.computeIfAbsent(symbols.get(symbol), key -> new ArrayList<>())
                        .add(new Use(number, symbol));
            }
        }
    }

    String name(int prohibition) {
        return all.get(prohibition).name();
    }

    boolean heeds(int prohibition, BitSet routes) {
        return all.get(prohibition).symbols().stream().anyMatch(symbol -> routes.get(symbol.route()));
    }

    /** @param broken is told of each scenario that forbids the move */
    int[] after(int[] states, int move, IntConsumer broken) {
        int kind = Move.kind(move);
        if (states.length == 0 || kind == Move.FAILURE) {
            return states;
        }
        int[] next = states;
        for (Use use : uses.getOrDefault(new Prohibition.Symbol(Move.route(move), kind != Move.REQUEST), List.of())) {
            int state = states[use.prohibition()];
            int target = state == OFF || kind == Move.UNSEEN
                    ? OFF
                    : all.get(use.prohibition()).targets().get(state).get(use.symbol());
            if (target != state) {
                next = next.clone();
                next[use.prohibition()] = target;
                if (target == OFF && kind != Move.UNSEEN) {
                    broken.accept(use.prohibition());
                }
            }
        }
        return next;
    }

    boolean isPermittedAfter(int[] states, int earlier, int move, int prohibition) {
        return after(after(states, earlier, broken -> {}), move, broken -> {})[prohibition] != OFF;
    }

    /** The states of two conversations that turn out to be one. Where both have moved, their order is lost. */
    static int[] joined(int[] one, int[] other) {
        return IntStream.range(0, Math.min(one.length, other.length))
                .map(i -> one[i] == 0 ? other[i] : other[i] == 0 ? one[i] : OFF)
                .toArray();
    }
}
