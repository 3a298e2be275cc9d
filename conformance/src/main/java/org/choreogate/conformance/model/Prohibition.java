package org.choreogate.conformance.model;

import java.util.List;

/**
 * A negative scenario, as a deterministic automaton that each conversation starts in state 0.
 *
 * @param symbols the messages that it heeds
 * @param targets for each state and symbol the next state, or -1 where the message is forbidden
 */
public record Prohibition(String name, List<Symbol> symbols, List<List<Integer>> targets) {
    /** @param reply whether it is the route's response or fault, and not its request */
    public record Symbol(int route, boolean reply) {}
}
