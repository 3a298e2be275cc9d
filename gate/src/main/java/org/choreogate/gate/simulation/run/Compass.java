package org.choreogate.gate.simulation.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;

/**
 * How far each move is from some goals. It looks at each FSP process alone, so it costs as much as the model's text and
 * is only a guess: a way that it shows may be barred by another process.
 */
final class Compass {
    static final int FAR = Integer.MAX_VALUE;

    /** Moves come first among the nodes, and then the states of all processes. */
    private final List<List<Integer>> before = new ArrayList<>();

    private int size;

    /**
     * What a process also offers at rest, such as its start or its termination, is another's decision. So no state leads
     * to that.
     */
    Compass(Stage stage) {
        stage.moves().forEach(move -> before.add(new ArrayList<>(2)));
        for (Lts lts : stage.network.components()) {
            int base = before.size();
            BitSet atRest = new BitSet();
            IntStream.range(lts.first(0), lts.first(1)).forEach(edge -> atRest.set(lts.action(edge)));
            IntStream.range(0, lts.states()).forEach(state -> before.add(new ArrayList<>(2)));
            for (int state = 0; state < lts.states(); state++) {
                for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                    int move = stage.move(lts.alphabet().get(lts.action(edge))).number;
                    int target = lts.target(edge);
                    if (target != state && target > 0) {
                        before.get(base + target).add(move);
                    }
                    if (target != state && !atRest.get(lts.action(edge))) {
                        before.get(move).add(base + state);
                    }
                    size++;
                }
            }
        }
    }

    /** The work of one call of {@link #distances}. */
    int size() {
        return size;
    }

    /** By the number of each move. */
    int[] distances(Stream<Move> goals) {
        int[] distances = new int[before.size()];
        Arrays.fill(distances, FAR);
        Deque<Integer> work = new ArrayDeque<>();
        goals.forEach(goal -> {
            distances[goal.number] = 0;
            work.add(goal.number);
        });
        while (!work.isEmpty()) {
            int node = work.remove();
            for (int earlier : before.get(node)) {
                if (distances[earlier] == FAR) {
                    distances[earlier] = distances[node] + 1;
                    work.add(earlier);
                }
            }
        }
        return distances;
    }
}
