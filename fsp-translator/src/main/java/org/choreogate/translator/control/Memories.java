package org.choreogate.translator.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.bpel.model.Recall;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Cell;

/** What adaptations remember of a conversation. Any thread of any instance may test and change it. */
final class Memories {
    private final Assembly assembly;
    private final Map<Integer, Cell<Integer>> cells = new HashMap<>();

    Memories(Assembly assembly) {
        this.assembly = assembly;
    }

    /** Makes a label of the thread do all of these in one step. */
    void recall(List<Recall> recalls, Strand strand, String label) {
        for (Recall recall : recalls) {
            strand.wired.add(label);
            cells.computeIfAbsent(
                            recall.memory(),
                            key -> assembly.cell("HISTORY", "How far the conversation is in a pointcut's chart.", 0))
                    .update(label, value -> {
                        int next = recall.targets().get(value);
                        return next == Recall.BLOCKED ? null : next;
                    });
        }
    }
}
