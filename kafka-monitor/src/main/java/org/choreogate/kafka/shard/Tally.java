package org.choreogate.kafka.shard;

import java.util.Map;
import java.util.TreeMap;
import org.choreogate.conformance.Counter;

/** What a shard has counted since it began, by the name of a meter or a rule. */
public final class Tally {
    public static final String EVENTS = "choreogate.events.read";
    public static final String LOST = "choreogate.events.lost";
    public static final String HOLES = "choreogate.events.holes";

    private final Map<String, Long> counts;

    Tally(Map<String, Long> counts) {
        this.counts = new TreeMap<>(counts);
    }

    void add(String name, long more) {
        counts.merge(name, more, Long::sum);
    }

    void add(Counter counter) {
        add(counter.metricName(), 1);
    }

    Map<String, Long> toMap() {
        return new TreeMap<>(counts);
    }
}
