package org.choreogate.checker.ltl;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How an assertion fails.
 *
 * @param run the network's labels, in order
 * @param recurring empty if the run itself is the violation; otherwise the labels that can go on happening after it,
 *     which are none if the run has ended
 */
public record Violation(List<String> run, Optional<Set<String>> recurring) {}
