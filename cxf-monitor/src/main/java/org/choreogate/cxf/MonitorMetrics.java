package org.choreogate.cxf;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Rule;

/** A monitor's counts as meters. They are read when the registry asks, so they cost a message nothing. */
public record MonitorMetrics(Monitor monitor, Tags tags) implements MeterBinder {
    public MonitorMetrics(Monitor monitor) {
        this(monitor, Tags.empty());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (Counter counter : Counter.values()) {
            FunctionCounter.builder(counter.metricName(), monitor, source -> (double) source.count(counter))
                    .description(counter.description())
                    .tags(tags)
                    .register(registry);
        }
        for (Rule rule : Rule.values()) {
            FunctionCounter.builder("choreogate.findings", monitor, source -> (double) source.count(rule))
                    .description("Findings about traffic")
                    .tags(tags.and("rule", rule.id()))
                    .register(registry);
        }
        Gauge.builder("choreogate.conversations.open", monitor, source -> (double) source.openConversations())
                .description("Conversations that still owe a message")
                .tags(tags)
                .register(registry);
    }
}
