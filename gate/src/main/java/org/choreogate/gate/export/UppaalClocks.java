package org.choreogate.gate.export;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;

/**
 * The clocks of one thread. It waits in one place at a time, so one clock serves all its waits and picks. The alarm of
 * an event handler has another, which runs on while the handler does.
 */
final class UppaalClocks {
    private final UppaalSystem system;
    private final BitSet waiting = new BitSet();

    /** The states that can follow one in which an event's alarm is awaited, before the thread ends. */
    private final BitSet listening = new BitSet();

    private final String waited;
    private final String listened;

    UppaalClocks(UppaalSystem system, Exhibit exhibit, Exhibit.Part part, String name) {
        this.system = system;
        Lts lts = part.lts();
        Deque<Integer> work = new ArrayDeque<>();
        for (int state = 0; state < lts.states() && !part.isVariable(); state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                Exhibit.Label label = exhibit.steps().get(lts.alphabet().get(lts.action(edge)));
                if (label != null && label.note().timer().isPresent() && lts.target(edge) != state) {
                    waiting.set(state, !label.note().isEvent());
                    work.addAll(label.note().isEvent() ? List.of(state) : List.of());
                }
            }
        }
        while (!work.isEmpty()) {
            int state = work.remove();
            if (state > 0 && !listening.get(state)) {
                listening.set(state);
                IntStream.range(lts.first(state), lts.first(state + 1)).forEach(edge -> work.add(lts.target(edge)));
            }
        }
        waited = waiting.isEmpty() ? "" : system.addClock("waited_" + name);
        listened = listening.isEmpty() ? "" : system.addClock("listened_" + name);
    }

    /** For a label that this thread moves along. */
    Optional<String> guard(Exhibit.Note note) {
        return note.timer().map(time -> (note.isEvent() ? listened : waited) + " >= " + system.bound(time));
    }

    List<String> resets(int from, int to) {
        List<String> resets = new ArrayList<>();
        if (waiting.get(to)) {
            resets.add(waited + " = 0");
        }
        if (listening.get(to) && !listening.get(from)) {
            resets.add(listened + " = 0");
        }
        return resets;
    }
}
