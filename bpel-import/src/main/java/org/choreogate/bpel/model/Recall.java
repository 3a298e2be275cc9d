package org.choreogate.bpel.model;

import java.util.List;

/**
 * A test and a change of a value that all instances of a conversation share, and that starts at 0. Only woven
 * adaptations have any.
 *
 * @param memory tells the values apart
 * @param targets the next value for each value, or {@link #BLOCKED}
 */
public record Recall(int memory, List<Integer> targets) {
    public static final int BLOCKED = -1;

    public Recall {
        targets = List.copyOf(targets);
    }
}
