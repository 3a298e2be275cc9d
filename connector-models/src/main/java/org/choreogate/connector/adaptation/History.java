package org.choreogate.connector.adaptation;

import java.util.List;

/**
 * What a conversation remembers of its requests, as a deterministic automaton that starts in state 0. The model and the
 * proxy both step it when a request goes on, and not when that is refused or dropped.
 *
 * @param heeded the operations that can change its state
 * @param targets for each of those, the next state for each state
 * @param isAnchored whether its state is unknown unless the conversation has been followed from its start
 */
public record History(int states, List<Endpoint> heeded, List<List<Integer>> targets, boolean isAnchored) {
    /** The states of a history in which a request finds a pointcut to apply. */
    public record Cue(History history, List<Boolean> holds) {
        public Cue {
            holds = List.copyOf(holds);
        }
    }

    public History {
        heeded = List.copyOf(heeded);
        targets = List.copyOf(targets);
    }

    public int next(int state, Endpoint request) {
        int symbol = heeded.indexOf(request);
        return symbol < 0 ? state : targets.get(symbol).get(state);
    }

    /** Equal for equal histories, also in later releases: saved conversations hold a digest of it. */
    public String spelling() {
        return heeded + " " + targets + " " + isAnchored;
    }
}
