package org.choreogate.integration.cluster;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.kafka.publish.Outbox;
import org.choreogate.kafka.publish.Packer;
import org.choreogate.kafka.shard.Bounds;
import org.choreogate.kafka.shard.Shard;
import org.choreogate.kafka.shard.Store;
import org.choreogate.kafka.wire.Batch;
import org.choreogate.kafka.wire.Codec;
import org.choreogate.kafka.wire.Finding;

/**
 * Real publishers and shards around queues in place of a broker, on a clock of its own. Dice set each publisher's clock
 * wrong, delay and repeat records, and restart shards from their stores.
 */
public final class PaperCluster {
    public static final int SKEW = 100;
    static final Bounds BOUNDS = new Bounds(Duration.ofMillis(SKEW), Duration.ofSeconds(10), 1_000_000);

    private static final int BEAT = 100;

    final List<Proxy> proxies = new ArrayList<>();
    final List<Partition> partitions;
    final List<Finding> findings = new ArrayList<>();
    /** Every record of every topic. */
    final List<byte[]> written = new ArrayList<>();

    long now = Script.START - 1_000;
    LongConsumer everyBeat = time -> {};

    private final Random random;
    private final Bounds bounds;
    private long lastBeat = now;

    record Written(long offset, long stamp, String base64) {
        byte[] bytes() {
            return Base64.getDecoder().decode(base64);
        }
    }

    /** A publisher. */
    final class Proxy {
        final Outbox outbox;
        final Monitor monitor;
        boolean isCutOff;
        boolean isClosing;

        private final Packer packer;
        private final int error = random.nextInt(SKEW + 1) - SKEW / 2;
        private final Deque<List<Batch>> waves = new ArrayDeque<>();
        private final List<Integer> unwritten = new ArrayList<>();
        private boolean isClosed;

        Proxy(MonitorModel model, Options options, String node, long room) {
            long source = random.nextLong();
            outbox = new Outbox(source, room, () -> now);
            monitor = Monitor.reporting(model, options, outbox::found, outbox);
            packer = new Packer(source, node, partitions.size());
            List<Batch> greeting = packer.greeting();
            partitions.forEach(partition -> partition.append(Codec.write(greeting.get(partition.number))));
        }

        private void beat() {
            if (waves.isEmpty() && !isClosed) {
                waves.addAll(packer.pack(outbox.take(), error, isClosing));
                isClosed = isClosing;
            }
            while (!isCutOff && !waves.isEmpty() && random.nextInt(8) > 0) {
                if (unwritten.isEmpty()) {
                    IntStream.range(0, partitions.size()).forEach(unwritten::add);
                }
                int to = unwritten.remove(random.nextInt(unwritten.size()));
                partitions.get(to).append(Codec.write(waves.getFirst().get(to)));
                if (unwritten.isEmpty() && (isClosing || random.nextInt(20) > 0)) {
                    waves.removeFirst();
                }
            }
        }
    }

    /** A partition of each topic, with its shard. */
    final class Partition implements Store.Backing, Shard.Output {
        final int number;
        final NavigableMap<byte[], byte[]> store = new TreeMap<>(Arrays::compareUnsigned);
        final Deque<Written> events = new ArrayDeque<>();
        final List<Deque<byte[]>> parcels;
        Shard shard;
        boolean loses;

        private long offsets;
        private long lastStamp;

        Partition(int number, int count) {
            this.number = number;
            parcels =
                    Stream.<Deque<byte[]>>generate(ArrayDeque::new).limit(count).toList();
            restart();
        }

        void restart() {
            shard = new Shard(number, parcels.size(), bounds, this, this);
        }

        void append(byte[] record) {
            if (loses) {
                return;
            }
            written.add(record);
            lastStamp = now;
            events.add(new Written(offsets++, now, Base64.getEncoder().encodeToString(record)));
        }

        private void beat() {
            if (now - lastStamp >= 1_000) {
                append(new byte[0]);
            }
            while (!events.isEmpty() && random.nextInt(30) > 0) {
                Written next = events.removeFirst();
                shard.receive(next.offset(), next.stamp(), next.bytes());
            }
            for (Deque<byte[]> from : parcels) {
                while (!from.isEmpty() && random.nextInt(8) > 0) {
                    shard.deliver(from.removeFirst());
                }
            }
            if (random.nextInt(150) == 0) {
                restart();
            }
            shard.step();
        }

        @Override
        public byte[] get(byte[] key) {
            return store.get(key);
        }

        @Override
        public void put(byte[] key, byte[] value) {
            Optional.ofNullable(value).ifPresent(written::add);
            store.compute(key, (same, old) -> value);
        }

        @Override
        public void keysFrom(byte first, Consumer<byte[]> keys) {
            store.subMap(new byte[] {first}, new byte[] {(byte) (first + 1)})
                    .keySet()
                    .forEach(keys);
        }

        @Override
        public void send(int to, String slot, byte[] piece) {
            written.add(piece);
            partitions.get(to).parcels.get(number).add(piece);
        }

        @Override
        public void report(Finding finding) {
            findings.add(finding);
        }
    }

    PaperCluster(Random random, int shards, Bounds bounds) {
        this.random = random;
        this.bounds = bounds;
        partitions = IntStream.range(0, shards)
                .mapToObj(number -> new Partition(number, shards))
                .toList();
    }

    public static PaperCluster of(Random random, MonitorModel model, int proxies) {
        PaperCluster cluster = new PaperCluster(random, 1 + random.nextInt(5), BOUNDS);
        IntStream.range(0, proxies).forEach(proxy -> cluster.add(model, "", 1 << 30));
        return cluster;
    }

    Proxy add(MonitorModel model, String node, long room) {
        proxies.add(new Proxy(model, Options.DEFAULT, node, room));
        return proxies.get(proxies.size() - 1);
    }

    Proxy add(MonitorModel model, Options options) {
        proxies.add(new Proxy(model, options, "", 1 << 30));
        return proxies.get(proxies.size() - 1);
    }

    void runUntil(long time) {
        while (lastBeat + BEAT <= time) {
            lastBeat += BEAT;
            now = lastBeat;
            everyBeat.accept(now);
            proxies.forEach(Proxy::beat);
            partitions.forEach(Partition::beat);
        }
        now = Math.max(now, time);
    }

    /** Nothing happens for so long, not even on the broker. */
    void skip(long millis) {
        now += millis;
        lastBeat += millis;
    }

    void judgeUntil(long time) {
        while (partitions.stream().anyMatch(one -> one.shard.status().judged() < time)) {
            if (now > time + 600_000) {
                throw new AssertionError("judging does not go on");
            }
            runUntil(now + BEAT);
        }
        runUntil(now + 20 * BEAT);
        if (count(Counter.INTERNAL_ERRORS.metricName()) > 0) {
            throw new AssertionError("the monitor has failed");
        }
    }

    /** What the workers find, until a while after the last message. */
    public List<Finding> play(Script script, long afterwards) {
        script.play(proxy -> proxies.get(proxy).monitor, this::runUntil);
        judgeUntil(script.end() + afterwards + 4 * SKEW);
        return findings;
    }

    public long count(String name) {
        return partitions.stream()
                .mapToLong(one -> one.shard.status().counts().getOrDefault(name, 0L))
                .sum();
    }

    /** How many groups and pointers the stores hold. */
    long stored() {
        return partitions.stream()
                .flatMap(one -> one.store.keySet().stream())
                .filter(key -> key[0] == 'g' || key[0] == 'p')
                .count();
    }
}
