package org.choreogate.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads the findings that workers have committed. It is for one thread. */
public final class Findings implements AutoCloseable {
    private final KafkaConsumer<String, String> consumer;

    /** @param group readers of one group share the findings, and go on where the group has left off */
    public Findings(Cluster cluster, String group) {
        consumer = new KafkaConsumer<>(
                cluster.client(
                        Map.of("session.timeout.ms", Worker.SESSION_MILLIS, "auto.commit.interval.ms", 1_000),
                        Map.of(
                                "group.id",
                                group,
                                "isolation.level",
                                "read_committed",
                                "auto.offset.reset",
                                "earliest",
                                "enable.auto.commit",
                                true,
                                "allow.auto.create.topics",
                                false)),
                new StringDeserializer(),
                new StringDeserializer());
        consumer.subscribe(List.of(cluster.findings()));
    }

    /** The next ones as lines of JSON. Those of the call before count as read from now on. */
    public List<String> next(Duration wait) throws IOException {
        List<String> lines = new ArrayList<>();
        try {
            consumer.poll(wait).forEach(record -> lines.add(record.value()));
        } catch (KafkaException e) {
            throw new IOException("cannot read the findings: " + Topics.reason(e), e);
        }
        return lines;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(5)));
    }
}
