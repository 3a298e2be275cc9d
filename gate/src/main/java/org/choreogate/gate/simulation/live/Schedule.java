package org.choreogate.gate.simulation.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Stage;

/** A planned run as a partial order: a move waits only for the earlier ones with which it shares an FSP process. */
final class Schedule {
    final List<Move> moves;
    private final int[] waiting;
    private final List<List<Integer>> followers = new ArrayList<>();
    private final Deque<Integer> fresh = new ArrayDeque<>();
    private int left;

    Schedule(Stage stage, List<Move> moves) {
        this.moves = moves;
        waiting = new int[moves.size()];
        left = moves.size();
        Map<Integer, Integer> last = new HashMap<>();
        for (int index = 0; index < moves.size(); index++) {
            followers.add(new ArrayList<>(2));
            for (int component : stage.participants(moves.get(index))) {
                Integer earlier = last.put(component, index);
                if (earlier != null) {
                    followers.get(earlier).add(index);
                    waiting[index]++;
                }
            }
            if (waiting[index] == 0) {
                fresh.add(index);
            }
        }
    }

    /** The place of a move that has become ready. Each is given once. */
    Optional<Integer> next() {
        return Optional.ofNullable(fresh.poll());
    }

    void pass(int index) {
        left--;
        for (int follower : followers.get(index)) {
            if (--waiting[follower] == 0) {
                fresh.add(follower);
            }
        }
    }

    boolean isDone() {
        return left == 0;
    }
}
