package org.choreogate.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.choreogate.kafka.shard.Bounds;
import org.choreogate.kafka.shard.Shard;
import org.choreogate.kafka.shard.Store;
import org.choreogate.kafka.wire.Finding;
import org.jspecify.annotations.Nullable;

/** A {@link Shard} as a task of Kafka Streams, which commits its input, its store and its output as one. */
@SuppressWarnings("NullAway.Init") // Streams calls init first.
final class ShardProcessor implements Processor<byte[], byte[], String, byte[]>, Shard.Output, Store.Backing {
    private static final String STATE = "state";
    private static final long ROUND_MILLIS = 200;
    private static final long TICK_MILLIS = 1_000;

    private final Cluster cluster;
    private final int shards;
    private final Bounds bounds;
    private final Map<Integer, Running> running;

    private ProcessorContext<String, byte[]> context;
    private KeyValueStore<Bytes, byte[]> state;
    private Shard shard;
    private int number;
    private long lastRound;
    private long lastRecord;

    /** What other threads may know of a shard. */
    record Running(Shard.Status status, boolean isFull) {}

    private ShardProcessor(Cluster cluster, int shards, Bounds bounds, Map<Integer, Running> running) {
        this.cluster = cluster;
        this.shards = shards;
        this.bounds = bounds;
        this.running = running;
    }

    /** @param running gets the shards that are on this worker */
    static Topology topology(Cluster cluster, int shards, Bounds bounds, Map<Integer, Running> running) {
        var bytes = Serdes.ByteArray();
        var text = Serdes.String();
        StreamPartitioner<String, byte[]> toShard = (topic, key, value, partitions) ->
                Optional.of(Set.of(Integer.parseInt(key.substring(0, key.indexOf('/')))));
        return new Topology()
                .addSource("events", bytes.deserializer(), bytes.deserializer(), cluster.events())
                // Streams takes the earlier of two records first, and a parcel must not wait behind a backlog.
                .addSource(
                        AutoOffsetReset.earliest(),
                        "parcels",
                        (record, time) -> 0,
                        bytes.deserializer(),
                        bytes.deserializer(),
                        cluster.shuffle())
                .addProcessor("shard", () -> new ShardProcessor(cluster, shards, bounds, running), "events", "parcels")
                .addStateStore(
                        Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(STATE), Serdes.Bytes(), bytes)
                                .withLoggingEnabled(Map.of("segment.bytes", Topics.SEGMENT_BYTES)),
                        "shard")
                .addSink("shuffle", cluster.shuffle(), text.serializer(), bytes.serializer(), toShard, "shard")
                .addSink("ticks", cluster.events(), text.serializer(), bytes.serializer(), toShard, "shard")
                .addSink("findings", cluster.findings(), text.serializer(), bytes.serializer(), "shard");
    }

    @Override
    public void init(ProcessorContext<String, byte[]> context) {
        this.context = context;
        state = context.getStateStore(STATE);
        number = context.taskId().partition();
        shard = new Shard(number, shards, bounds, this, this);
        running.put(number, new Running(shard.status(), shard.isFull()));
        context.schedule(Duration.ofMillis(ROUND_MILLIS / 4), PunctuationType.WALL_CLOCK_TIME, this::punctuate);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        RecordMetadata place = context.recordMetadata().orElseThrow();
        byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
        if (!place.topic().equals(cluster.events())) {
            shard.deliver(value);
            return;
        }
        shard.receive(place.offset(), record.timestamp(), value);
        lastRecord = context.currentSystemTimeMs();
        if (shard.isFull()) {
            running.computeIfPresent(number, (key, known) -> new Running(known.status(), true));
        }
    }

    /** Where no publisher writes, the shard does, so that the broker's stamps go on telling the time. */
    private void punctuate(long now) {
        if (Math.abs(now - lastRecord) >= TICK_MILLIS) {
            lastRecord = now;
            forward("ticks", number + "/", new byte[0]);
        }
        if (Math.abs(now - lastRound) >= ROUND_MILLIS && shard.step()) {
            lastRound = now;
            running.put(number, new Running(shard.status(), shard.isFull()));
        }
    }

    private void forward(String sink, String key, byte[] value) {
        context.forward(new Record<>(key, value, context.currentSystemTimeMs()), sink);
    }

    @Override
    public void send(int to, String slot, byte[] piece) {
        forward("shuffle", to + "/" + slot, piece);
    }

    @Override
    public void report(Finding finding) {
        forward("findings", finding.conversation(), finding.line().getBytes(UTF_8));
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return state.get(Bytes.wrap(key));
    }

    @Override
    public void put(byte[] key, byte @Nullable [] value) {
        state.put(Bytes.wrap(key), value);
    }

    @Override
    public void keysFrom(byte first, Consumer<byte[]> keys) {
        try (KeyValueIterator<Bytes, byte[]> all = state.prefixScan(new byte[] {first}, new ByteArraySerializer())) {
            all.forEachRemaining(entry -> keys.accept(entry.key.get()));
        }
    }

    @Override
    public void close() {
        running.remove(number);
    }
}
