package org.choreogate.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.choreogate.kafka.publish.BrokerClock;
import org.choreogate.kafka.wire.Batch;
import org.choreogate.kafka.wire.Codec;
import org.jspecify.annotations.Nullable;

/** Writes waves to the events topic, each until the broker has all of it. Workers skip a record that they have had. */
final class Sender implements AutoCloseable {
    private static final long PAUSE_MILLIS = 500;

    private final Cluster cluster;
    private final Consumer<String> notices;
    private final BrokerClock clock;
    private final LongSupplier ticker;
    private @Nullable Producer<byte[], byte[]> producer;
    private boolean isFailing;

    private interface Attempt<T> {
        T run() throws InterruptedException;
    }

    Sender(Cluster cluster, Consumer<String> notices, BrokerClock clock, LongSupplier ticker) {
        this.cluster = cluster;
        this.notices = notices;
        this.clock = clock;
        this.ticker = ticker;
    }

    /** Reads key stores and the like, and waits for no broker. */
    static void requireUsable(Cluster cluster) {
        try {
            newProducer(cluster).close(Duration.ZERO);
        } catch (KafkaException e) {
            // A broker's name may be gone for as long as the broker is.
            if (!Topics.reason(e).startsWith("No resolvable bootstrap")) {
                throw new IllegalArgumentException("Kafka's settings are unusable: " + Topics.reason(e), e);
            }
        }
    }

    private static Producer<byte[], byte[]> newProducer(Cluster cluster) {
        Map<String, Object> settings = cluster.client(
                Map.of("compression.type", "lz4", "linger.ms", 0, "max.block.ms", 5_000),
                Map.of("acks", "all", "enable.idempotence", true));
        if (!settings.containsKey("request.timeout.ms")) {
            settings.put("request.timeout.ms", 8_000);
            settings.putIfAbsent("delivery.timeout.ms", 10_000);
        }
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    private Producer<byte[], byte[]> producer() {
        if (producer == null) {
            producer = newProducer(cluster);
        }
        return producer;
    }

    int partitions() throws InterruptedException {
        return insist(() -> {
            try (Topics topics = new Topics(cluster)) {
                return topics.forPublisher();
            }
        });
    }

    void send(List<Batch> wave) throws InterruptedException {
        List<byte[]> records = wave.stream().map(Codec::write).toList();
        insist(() -> {
            long sent = ticker.getAsLong();
            List<Future<RecordMetadata>> receipts = new ArrayList<>();
            for (byte[] record : records) {
                receipts.add(producer().send(new ProducerRecord<>(cluster.events(), receipts.size(), null, record)));
                if (receipts.get(0).isDone()) {
                    // Without a broker, each of the others would wait as long before it failed too.
                    Topics.get(receipts.get(0));
                }
            }
            clock.observe(sent, Topics.get(receipts.get(0)).timestamp(), ticker.getAsLong());
            for (Future<RecordMetadata> receipt : receipts) {
                Topics.get(receipt);
            }
            return records;
        });
    }

    private <T> T insist(Attempt<T> attempt) throws InterruptedException {
        while (true) {
            try {
                T result = attempt.run();
                if (isFailing) {
                    notices.accept("publishing to " + cluster + " again");
                }
                isFailing = false;
                return result;
            } catch (InterruptException e) {
                throw new InterruptedException();
            } catch (KafkaException e) {
                if (!isFailing) {
                    notices.accept("cannot publish to " + cluster + ", so events are held back: " + Topics.reason(e));
                }
                isFailing = true;
                close();
                Thread.sleep(PAUSE_MILLIS);
            }
        }
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }
}
