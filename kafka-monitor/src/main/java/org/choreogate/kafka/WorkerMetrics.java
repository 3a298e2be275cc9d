package org.choreogate.kafka;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.function.Supplier;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Rule;
import org.choreogate.kafka.shard.Shard;
import org.choreogate.kafka.shard.Tally;

/** Counts move with their shards, so a worker shows them as gauges, and only the sum over all workers always grows. */
record WorkerMetrics(Worker worker) implements MeterBinder {
    private static final List<Counter> COUNTED = List.of(
            Counter.CONVERSATIONS_STARTED,
            Counter.CONVERSATIONS_COMPLETED,
            Counter.CONVERSATIONS_EVICTED,
            Counter.CONVERSATIONS_UNJUDGED,
            Counter.MESSAGES_UNTRACKED,
            Counter.INTERNAL_ERRORS);

    @Override
    public void bindTo(MeterRegistry registry) {
        COUNTED.forEach(counter -> gauge(counter.metricName(), counter.description(), sum(counter.metricName()))
                .register(registry));
        for (Rule rule : Rule.values()) {
            gauge("choreogate.findings", "Findings about traffic", sum(rule.id()))
                    .tag("rule", rule.id())
                    .register(registry);
        }
        List.of(
                        gauge(Tally.EVENTS, "Events that were read", sum(Tally.EVENTS)),
                        gauge(
                                Tally.LOST,
                                "Events that were dropped, came too late or were unreadable",
                                sum(Tally.LOST)),
                        gauge(Tally.HOLES, "Stretches of time from which events may be missing", sum(Tally.HOLES)),
                        gauge(
                                "choreogate.conversations.open",
                                "Conversations that still owe a message",
                                () -> worker.shards().stream()
                                        .mapToLong(Shard.Status::open)
                                        .sum()),
                        gauge("choreogate.shards", "Shards on this worker", () -> worker.shards()
                                .size()),
                        gauge(
                                "choreogate.publishers",
                                "Publishers that are heard or waited for",
                                () -> worker.shards().stream()
                                        .mapToInt(Shard.Status::publishers)
                                        .max()
                                        .orElse(0)),
                        gauge("choreogate.lag.seconds", "How far judging is behind the traffic", this::lag))
                .forEach(gauge -> gauge.register(registry));
    }

    private static Gauge.Builder<Supplier<Number>> gauge(String name, String description, Supplier<Number> value) {
        return Gauge.builder(name, value).description(description);
    }

    private Supplier<Number> sum(String name) {
        return () -> worker.shards().stream()
                .mapToLong(shard -> shard.counts().getOrDefault(name, 0L))
                .sum();
    }

    private double lag() {
        return worker.lag().map(lag -> lag.toMillis() / 1000.0).orElse(Double.NaN);
    }
}
