package org.choreogate.conformance.track;

import java.util.Arrays;
import java.util.List;
import org.choreogate.conformance.Key;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as an immutable value, which can be stored, sent to another node, and continued in several ways.
 *
 * @param model identifies the model that it follows
 * @param born the time of its first message
 * @param standing absent if its order is not judged
 * @param fresh whether it was seen from its start
 * @param open whether it certainly owes a message
 */
@SuppressWarnings("ArrayRecordComponent") // They are never changed, and conversations share them.
public record Still(
        long model,
        long born,
        long lastSeen,
        List<Key> keys,
        @Nullable String standing,
        int[] history,
        int[] scenarios,
        boolean fresh,
        boolean replayable,
        boolean completed,
        boolean degraded,
        boolean overdue,
        boolean open,
        List<Awaited> calls,
        List<Callback> callbacks) {
    public static final long NEVER = Long.MAX_VALUE;

    /** A call whose outcome is still to come, with the {@link Sighting#call} and {@link Sighting#anchor} of that. */
    public record Awaited(long call, long anchor, int route, boolean underWay, long due) {}

    /** @param overtaker the move that has overtaken this request, if that and not a deadline makes it due */
    public record Callback(int route, long due, @Nullable Integer overtaker) {}

    /** Whether the order of its messages can still make a finding. */
    public boolean isJudged() {
        return standing != null || Arrays.stream(scenarios).anyMatch(state -> state != Prohibitions.OFF);
    }

    /** Its earliest deadline. */
    public long due() {
        long due = NEVER;
        for (Awaited call : calls) {
            due = Math.min(due, call.due());
        }
        for (Callback callback : callbacks) {
            due = Math.min(due, callback.due());
        }
        return due;
    }
}
