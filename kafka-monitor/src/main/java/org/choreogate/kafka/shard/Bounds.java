package org.choreogate.kafka.shard;

import java.time.Duration;

/**
 * How the workers of a cluster judge. All should have the same.
 *
 * @param skew how far the clocks of two publishers may differ, once they are set by the broker's
 * @param patience how long a silent publisher is waited for
 * @param maxConversations how many are kept in the whole cluster
 */
public record Bounds(Duration skew, Duration patience, long maxConversations) {
    public static final Bounds DEFAULT = new Bounds(Duration.ofMillis(250), Duration.ofMinutes(5), 1_000_000);

    public Bounds {
        if (skew.isNegative() || patience.isNegative() || maxConversations < 1) {
            throw new IllegalArgumentException("the workers' bounds must be positive");
        }
    }
}
