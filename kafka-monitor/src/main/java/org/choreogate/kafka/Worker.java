package org.choreogate.kafka;

import io.micrometer.core.instrument.binder.MeterBinder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.choreogate.kafka.shard.Bounds;
import org.choreogate.kafka.shard.Shard;
import org.jspecify.annotations.Nullable;

/** One of the processes that share a cluster's shards. Its findings go to the findings topic, each exactly once. */
public final class Worker implements AutoCloseable {
    /** How long a dead worker keeps its shards. All shards wait meanwhile. */
    static final int SESSION_MILLIS = 15_000;

    private final Map<Integer, ShardProcessor.Running> running = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
    private final Cluster cluster;
    private final KafkaStreams streams;

    private Worker(Cluster cluster, int shards, Bounds bounds) {
        this.cluster = cluster;
        Map<String, Object> settings = cluster.client(
                Map.of(
                        "num.stream.threads",
                        Math.max(1, Math.min(shards, Runtime.getRuntime().availableProcessors() / 2)),
                        "session.timeout.ms",
                        SESSION_MILLIS,
                        "transaction.timeout.ms",
                        30_000,
                        "probing.rebalance.interval.ms",
                        60_000,
                        "task.timeout.ms",
                        Integer.MAX_VALUE,
                        "compression.type",
                        "lz4",
                        "batch.size",
                        256 << 10,
                        "poll.ms",
                        50),
                Map.of(
                        "application.id",
                        cluster.topic() + "-workers",
                        "processing.guarantee",
                        StreamsConfig.EXACTLY_ONCE_V2,
                        "group.protocol",
                        "classic",
                        "auto.offset.reset",
                        "earliest",
                        "max.task.idle.ms",
                        StreamsConfig.MAX_TASK_IDLE_MS_DISABLED));
        streams = new KafkaStreams(
                ShardProcessor.topology(cluster, shards, bounds, running),
                new StreamsConfig(settings),
                new Clients(this::isFull));
        streams.setUncaughtExceptionHandler(this::handle);
    }

    /**
     * @param partitions how many a new cluster gets
     * @throws IOException with a message for the user
     */
    public static Worker start(Cluster cluster, Optional<Integer> partitions, Bounds bounds)
            throws IOException, InterruptedException {
        try (Topics topics = new Topics(cluster)) {
            Worker worker = new Worker(cluster, topics.forWorker(partitions), bounds);
            worker.streams.start();
            return worker;
        } catch (KafkaException e) {
            throw new IOException("cannot use " + cluster + ": " + Topics.reason(e), e);
        }
    }

    private boolean isFull(TopicPartition partition) {
        ShardProcessor.Running shard = running.get(partition.partition());
        return shard != null && shard.isFull() && partition.topic().equals(cluster.events());
    }

    /** What the broker's absence causes will pass. Anything else needs a person. */
    private StreamThreadExceptionResponse handle(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof RetriableException) {
                return StreamThreadExceptionResponse.REPLACE_THREAD;
            }
        }
        failure.compareAndSet(null, Topics.reason(thrown));
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }

    /** Why it has stopped, if it has. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure.get());
    }

    /** Of each shard that it has now. */
    public List<Shard.Status> shards() {
        return running.values().stream().map(ShardProcessor.Running::status).toList();
    }

    /** How far judging is behind this machine's clock, if it has begun. */
    Optional<Duration> lag() {
        return shards().stream()
                .map(Shard.Status::judged)
                .min(Long::compare)
                .filter(judged -> judged > 0)
                .map(judged -> Duration.ofMillis(System.currentTimeMillis() - judged));
    }

    /** Says what findings are waiting for, if they are more than a minute late. */
    public Optional<String> delay() {
        return lag().filter(lag -> lag.toMinutes() > 0)
                .map(
                        lag ->
                                "judging is more than a minute behind; it waits for a backlog, a broker, a worker or a silent publisher");
    }

    public MeterBinder metrics() {
        return new WorkerMetrics(this);
    }

    /** Hands its shards to the others at once. */
    @Override
    public void close() {
        streams.close(CloseOptions.timeout(Duration.ofSeconds(10))
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    }
}
