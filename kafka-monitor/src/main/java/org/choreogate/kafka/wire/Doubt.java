package org.choreogate.kafka.wire;

import org.choreogate.conformance.track.Doubts;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time, with both its ends, in which a route had stray requests or events were lost.
 *
 * @param kind absent for lost events, which may be of any route
 */
public record Doubt(Doubts.@Nullable Stray kind, String route, long from, long to) {
    public static Doubt hole(long from, long to) {
        return new Doubt(null, "", Math.min(from, to), Math.max(from, to));
    }
}
