package org.choreogate.checker.analysis;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a search found. The same network and question give the same outcome, unless time or memory ran out.
 *
 * @param witnesses all are real, even if the search was stopped
 * @param stoppedBy empty if the question is answered
 * @param states summed over every product that was explored, partial ones too; {@code ERROR} is no state
 * @param transitions likewise, with those into {@code ERROR}
 * @param possible every label that can happen, if the search knows them exactly
 */
public record Outcome(
        List<Witness> witnesses,
        Optional<Limit> stoppedBy,
        long states,
        long transitions,
        Optional<Set<String>> possible) {
    public Outcome {
        witnesses = List.copyOf(witnesses);
    }

    public boolean isComplete() {
        return stoppedBy.isEmpty();
    }
}
