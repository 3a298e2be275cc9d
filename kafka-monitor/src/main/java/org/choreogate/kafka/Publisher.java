package org.choreogate.kafka;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.InterruptException;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.kafka.publish.BrokerClock;
import org.choreogate.kafka.publish.Outbox;
import org.choreogate.kafka.publish.Packer;
import org.choreogate.kafka.wire.Batch;

/**
 * Publishes what monitors see, from a thread of its own. Start it before the traffic and close it after: workers wait
 * for a publisher that has fallen silent without being closed.
 */
public final class Publisher implements AutoCloseable {
    private static final long PERIOD_MILLIS = 200;
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final long source = new SecureRandom().nextLong();
    private final CountDownLatch connected = new CountDownLatch(1);
    private final CountDownLatch closing = new CountDownLatch(1);
    private final AtomicLong published = new AtomicLong();
    private final Thread thread = new Thread(this::run, "choreogate-publisher");
    private final Settings settings;
    private final Consumer<String> notices;
    private final Outbox outbox;
    private final BrokerClock clock;
    private final Sender sender;

    /**
     * @param node a name that this publisher alone has, and keeps across restarts; or empty
     * @param room how many bytes of heap events may take while they wait; as many again may be on their way
     * @param clock is only the first guess at the broker's time
     */
    public record Settings(Cluster cluster, String node, long room, Clock clock) {
        public static final long DEFAULT_ROOM = 32 << 20;

        /** @throws IllegalArgumentException with a message for the user, if Kafka's settings are unusable */
        public Settings {
            Sender.requireUsable(cluster);
        }

        public static Settings of(Cluster cluster, String node) {
            return new Settings(cluster, node, DEFAULT_ROOM, Clock.systemUTC());
        }

        /** For one environment of a gateway, whose conversations have nothing to do with another's. */
        public Settings in(String environment) {
            return new Settings(cluster.withTopic(cluster.topic() + "." + environment), node, room, clock);
        }
    }

    private Publisher(Settings settings, Consumer<String> notices) {
        this.settings = settings;
        this.notices = notices;
        outbox = new Outbox(source, settings.room(), Publisher::tick);
        clock = new BrokerClock(settings.clock().millis() - tick());
        sender = new Sender(settings.cluster(), notices, clock, Publisher::tick);
    }

    /** As the other, with notices logged to {@code org.choreogate.kafka}. */
    public static Publisher start(Cluster cluster, String node) {
        System.Logger log = System.getLogger("org.choreogate.kafka");
        return start(Settings.of(cluster, node), notice -> log.log(System.Logger.Level.WARNING, notice));
    }

    /**
     * Waits ten seconds for the broker, and then goes on without it.
     *
     * @param notices gets what the operator should know
     */
    public static Publisher start(Settings settings, Consumer<String> notices) {
        Publisher publisher = new Publisher(settings, notices);
        publisher.thread.setDaemon(true);
        publisher.thread.start();
        if (!publisher.awaitConnection(GRACE)) {
            notices.accept("starting without " + settings.cluster() + "; events are held back until it answers");
        }
        return publisher;
    }

    /** Whether workers have been told of this publisher, within the time. */
    public boolean awaitConnection(Duration time) {
        try {
            return connected.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** @param sink gets what is wrong in one message or call. That is published too. */
    public Monitor monitor(MonitorModel model, Options options, Consumer<Violation> sink) {
        if (model.contracts().stream().anyMatch(contract -> !contract.states().isEmpty())) {
            notices.accept("clauses that read a contract's state are not judged when events go to Kafka");
        }
        Consumer<Violation> publish = outbox::found;
        return Monitor.reporting(model, options, publish.andThen(sink), outbox);
    }

    /** How many events the broker has acknowledged. */
    public long published() {
        return published.get();
    }

    /** How many events wait for that. */
    public long pending() {
        return outbox.accepted() - published();
    }

    /** How many events found no room. */
    public long dropped() {
        return outbox.dropped();
    }

    public MeterBinder metrics(Tags tags) {
        return registry -> {
            FunctionCounter.builder("choreogate.events.published", this, self -> (double) self.published())
                    .description("Events that the broker has acknowledged")
                    .tags(tags)
                    .register(registry);
            FunctionCounter.builder("choreogate.events.dropped", this, self -> (double) self.dropped())
                    .description("Events that found no room while the broker was away or slow")
                    .tags(tags)
                    .register(registry);
            Gauge.builder("choreogate.events.pending", this, self -> (double) self.pending())
                    .description("Events that wait for the broker")
                    .tags(tags)
                    .register(registry);
        };
    }

    private static long tick() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    private void run() {
        try (sender) {
            Packer packer = new Packer(source, settings.node(), sender.partitions());
            while (!clock.isSet()) {
                sender.send(packer.greeting());
            }
            connected.countDown();
            for (boolean last = false; !last; ) {
                last = closing.await(PERIOD_MILLIS, TimeUnit.MILLISECONDS);
                publish(packer, last);
            }
        } catch (InterruptedException | InterruptException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void publish(Packer packer, boolean last) throws InterruptedException {
        Outbox.Load load = outbox.take();
        for (List<Batch> wave : packer.pack(load, clock.offset(), last)) {
            sender.send(wave);
        }
        published.addAndGet(load.size());
    }

    /** Gives the broker ten seconds to take what is left. */
    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join(GRACE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (thread.isAlive()) {
            thread.interrupt();
            notices.accept(pending() + " events did not reach " + settings.cluster());
        }
    }
}
