package org.choreogate.checker.analysis;

import java.util.Map;
import java.util.Set;

/**
 * What to look for. Errors and deadlocks are always looked for.
 *
 * @param watched labels for which a witness is wanted if they can happen
 * @param progress named sets of labels; a violation is a terminal set of states in which none of the set happens
 */
public record Question(Set<String> watched, Map<String, Set<String>> progress) {}
