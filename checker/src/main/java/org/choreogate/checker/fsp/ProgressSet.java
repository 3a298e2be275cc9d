package org.choreogate.checker.fsp;

import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Place;

/**
 * A progress property: every terminal set of states that holds an action of the condition, or every one at all if
 * there is no condition, must hold one of the actions.
 */
public record ProgressSet(String name, Set<String> actions, Optional<Set<String>> condition, Place at) {}
