package org.choreogate.conformance.model;

import java.util.List;

/**
 * What one instance of a process can send and take, as a deterministic automaton that starts in state 0.
 *
 * @param starts the symbols that create an instance; with none, the process begins by sending
 * @param entries the processes whose start by an open client can lead to an instance of this one
 * @param joined whether its conversations have several entries, so that any of them may come first
 * @param edges for each state, symbol and target in turn
 * @param ends the states in which the instance can have ended, with no failure that went unseen
 * @param overflows the states from which on the model does not know what the instance does
 * @param views for a process that is too wide for one automaton, the others. Each, like this one, holds some of its
 *     messages, and a message must be possible in all that hold it.
 */
public record Automaton(
        String name,
        List<Symbol> symbols,
        List<Integer> starts,
        List<Integer> entries,
        boolean joined,
        List<List<Integer>> edges,
        List<Integer> ends,
        List<Integer> overflows,
        List<Automaton> views) {
    /** @param fault the fault's local name for {@link Act#GET_FAULT}, and otherwise empty */
    public record Symbol(Act act, String link, String operation, String fault) {}

    public enum Act {
        TAKE,
        RESPOND,
        /** Answers with a fault. */
        REFUSE,
        SEND,
        GET_RESPONSE,
        GET_FAULT,
        /** Learns that a request has failed in the transport, or with a fault that is not declared. */
        GET_FAILURE
    }
}
