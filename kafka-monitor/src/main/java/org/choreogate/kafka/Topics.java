package org.choreogate.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Makes the topics that are missing, and sees that those which exist will do. */
final class Topics implements AutoCloseable {
    static final int DEFAULT_PARTITIONS = 6;
    /** Only a closed segment is compacted, and what is not compacted must be read when a shard moves. */
    static final String SEGMENT_BYTES = String.valueOf(64 << 20);

    private static final Map<String, String> EVENTS = Map.of("message.timestamp.type", "LogAppendTime");
    private static final Map<String, String> SHUFFLE = Map.of("cleanup.policy", "compact");
    private static final int MOST_LOOKS = 100;

    private final Cluster cluster;
    private final Admin admin;

    Topics(Cluster cluster) {
        this.cluster = cluster;
        admin = Admin.create(cluster.client(Map.of("default.api.timeout.ms", 30_000), Map.of()));
    }

    /** @return how many partitions the events have */
    int forPublisher() throws InterruptedException {
        return ensure(cluster.events(), DEFAULT_PARTITIONS, EVENTS);
    }

    /**
     * @return how many partitions the events have
     * @throws IOException with a message for the user
     */
    int forWorker(Optional<Integer> wanted) throws IOException, InterruptedException {
        int partitions = ensure(cluster.events(), wanted.orElse(DEFAULT_PARTITIONS), EVENTS);
        if (partitions != wanted.orElse(partitions)) {
            throw new IOException(cluster.events() + " has " + partitions + " partitions, which cannot be changed");
        }
        Map<String, String> shuffle = new HashMap<>(SHUFFLE);
        shuffle.put("segment.bytes", SEGMENT_BYTES);
        if (ensure(cluster.shuffle(), partitions, shuffle) != partitions) {
            throw new IOException(cluster.shuffle() + " must have " + partitions + " partitions, as the events do");
        }
        ensure(cluster.findings(), 1, Map.of());
        require(cluster.events(), EVENTS);
        require(cluster.shuffle(), SHUFFLE);
        return partitions;
    }

    private int ensure(String name, int partitions, Map<String, String> settings) throws InterruptedException {
        for (int look = 0; ; look++) {
            try {
                return Objects.requireNonNull(
                                get(admin.describeTopics(List.of(name)).allTopicNames())
                                        .get(name))
                        .partitions()
                        .size();
            } catch (UnknownTopicOrPartitionException e) {
                if (look == MOST_LOOKS) {
                    throw e;
                }
            }
            try {
                get(admin.createTopics(List.of(
                                new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(settings)))
                        .all());
            } catch (TopicExistsException e) {
                // A broker hears of a new topic a moment after it is made.
                Thread.sleep(100);
            }
        }
    }

    private void require(String name, Map<String, String> settings) throws IOException, InterruptedException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        Config config = Objects.requireNonNull(
                get(admin.describeConfigs(List.of(topic)).all()).get(topic));
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            if (!setting.getValue().equals(config.get(setting.getKey()).value())) {
                throw new IOException("the topic " + name + " needs " + setting);
            }
        }
    }

    static <T> T get(Future<T> future) throws InterruptedException {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
        }
    }

    /** Why a client has failed, for the user. */
    static String reason(Throwable failure) {
        if (failure instanceof TimeoutException) {
            return "no broker answers";
        }
        Throwable cause = failure.getCause();
        if (cause == null) {
            return Objects.requireNonNullElse(
                    failure.getMessage(), failure.getClass().getSimpleName());
        }
        return cause instanceof IOException && failure instanceof KafkaException
                ? failure.getMessage() + ": " + reason(cause)
                : reason(cause);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
