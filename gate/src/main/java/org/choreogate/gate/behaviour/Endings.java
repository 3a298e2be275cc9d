package org.choreogate.gate.behaviour;

import java.util.List;
import java.util.Set;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.translator.Conversation;

/** Words what one run of a conversation comes to, as a check would. */
public final class Endings {
    private final Composed model;

    /** @param network the conversation's processes, compiled */
    public Endings(Conversation conversation, Network network) {
        model = new Composed(conversation, network);
    }

    public List<Finding> explain(List<Witness> witnesses) {
        return new Explanation(model, List.of()).of(witnesses);
    }

    /** Who waits for whom after the run. */
    public List<Remark> waits(Witness.Run run) {
        Standstill standstill = new Standstill(model, run, Set.of());
        return standstill.stuck().stream()
                .map(Standstill.Stuck::awaited)
                .map(wait -> new Remark(Hangs.describe(standstill, wait), wait.position()))
                .toList();
    }
}
