package org.choreogate.gate.party;

import java.util.List;
import org.choreogate.bpel.model.BpelProcess;

/** All that a process has to do with one partner, on however many links. */
public record Tie(BpelProcess process, String partner, List<Use> uses) {
    public Tie {
        uses = List.copyOf(uses);
    }

    public String name() {
        return process.toString();
    }

    public boolean isOpen() {
        return uses.stream().allMatch(Use::isOpen);
    }

    public List<Signal> signals() {
        return uses.stream().flatMap(use -> use.signals().stream()).distinct().toList();
    }
}
