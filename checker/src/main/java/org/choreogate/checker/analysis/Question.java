package org.choreogate.checker.analysis;

import java.util.Map;
import java.util.Set;

/**
 * What to look for. Deadlocks are always looked for.
 *
 * @param watched labels for which a witness is wanted if they can happen
 * @param progress named sets of labels; a violation is a terminal set of states in which none of the set happens
 * @param errors whether transitions into {@code ERROR} are wanted
 */
public record Question(Set<String> watched, Map<String, Set<String>> progress, boolean errors) {
    /** Deadlocks and nothing else. */
    public static final Question DEADLOCKS = new Question(Set.of(), Map.of(), false);

    /** Asks for errors too. */
    public Question(Set<String> watched, Map<String, Set<String>> progress) {
        this(watched, progress, true);
    }
}
