package org.choreogate.translator.map;

import org.choreogate.bpel.model.Position;

/**
 * Something of which the model holds a fixed number.
 *
 * @param position the activity or process that it belongs to
 * @param most the number beyond which a larger model is not worth trying
 * @param isFinite whether {@code most} is known to be enough
 */
public record Resource(Kind kind, String process, String name, Position position, int most, boolean isFinite) {
    public enum Kind {
        QUEUED_MESSAGES,
        ABANDONED_CALLS,
        INSTANCES,
        NESTED_INSTANCES,
        RUNNING_HANDLERS,
        ROUNDS,
        COMPENSABLE_ROUNDS
    }
}
