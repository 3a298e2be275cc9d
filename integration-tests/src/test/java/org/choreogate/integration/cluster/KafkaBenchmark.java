package org.choreogate.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.cluster.Jvm.await;
import static org.choreogate.integration.cluster.Jvm.meter;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import org.choreogate.cli.Main;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.integration.monitor.Traffic;
import org.choreogate.kafka.Cluster;
import org.choreogate.kafka.Publisher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one event costs publishers, a broker and a worker. {@code -Dkafka.rate} sets the events a second. */
class KafkaBenchmark {
    private static final int RATE = Integer.getInteger("kafka.rate", 10_000);
    private static final int SECONDS = Integer.getInteger("kafka.seconds", 25);
    private static final List<String> SERVER = List.of(
            "-XX:+UseSerialGC",
            "-Xms1g",
            "-Xmx2g",
            "-XX:MarkSweepDeadRatio=0",
            "-XX:-UseDynamicNumberOfCompilerThreads");
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static final List<Script.Line> REQUESTS = Script.Line.parse(Shop.RIGHT).stream()
            .filter(line -> line.kind() == Script.Kind.REQUEST)
            .toList();
    private static final int EVENTS = Script.Line.parse(Shop.RIGHT).size();

    private final SplittableRandom random = new SplittableRandom(1);
    private long begun;

    /** Nanoseconds of CPU, and bytes on the broker's disk. */
    private record Spent(double scanning, double sending, double broker, double worker, double events, double rest) {
        Spent since(Spent before, double count) {
            return new Spent(
                    (scanning - before.scanning) / count,
                    (sending - before.sending) / count,
                    (broker - before.broker) / count,
                    (worker - before.worker) / count,
                    (events - before.events) / count,
                    (rest - before.rest) / count);
        }
    }

    @Test
    void printsTheCostOfAnEventAndAnEstimateOfSizes(@TempDir Path folder) throws Exception {
        MonitorModel model = Script.model(Shop.with("shop/shipped: 1h").writeTo(folder.resolve("shop")));
        try (Broker broker = new Broker(folder, SERVER);
                Jvm worker = new Jvm(
                        folder,
                        SERVER,
                        Main.class,
                        List.of("monitor", "--kafka", broker.plain, "--metrics-port", "0"));
                Publisher one = Publisher.start(Cluster.at(broker.plain), "");
                Publisher other = Publisher.start(Cluster.at(broker.plain), "")) {
            String metrics = worker.says("metrics at (\\S+)\\s");
            await("both are heard", () -> meter(metrics, "publishers") == 2);
            List<Monitor> monitors = List.of(
                    one.monitor(model, Options.DEFAULT, finding -> {}),
                    other.monitor(model, Options.DEFAULT, finding -> {}));

            load(monitors, 2 * SECONDS, metrics);
            long heap = worker.heap();
            long conversations = begun;
            Spent before = spent(broker, worker);
            double lag = load(monitors, SECONDS, metrics);
            conversations = begun - conversations;
            Spent each = spent(broker, worker).since(before, (double) conversations * EVENTS);
            double kept = (worker.heap() - heap) / (double) conversations;

            assertThat(meter(metrics, "conversations_completed")).isEqualTo((double) begun);
            assertThat(worker.output()).isEmpty();
            print(each, kept, lag);
        }
    }

    /**
     * Conversations whose calls come a second apart, through either publisher. The first reply teaches a UUID, which
     * half of the later requests carry in place of the order's number.
     *
     * @return how many seconds judging was behind at the end
     */
    private double load(List<Monitor> monitors, int seconds, String metrics) throws Exception {
        int aSecond = RATE / EVENTS;
        long count = (long) aSecond * seconds;
        long start = System.nanoTime();
        for (long turn = 0; turn < count + (long) aSecond * (REQUESTS.size() - 1); turn++) {
            long early = start + turn * 1_000_000_000L / aSecond - System.nanoTime();
            if (early > 10_000_000) {
                Thread.sleep(early / 1_000_000);
            }
            for (int step = 0; step < REQUESTS.size(); step++) {
                long conversation = turn - (long) step * aSecond;
                if (conversation >= 0 && conversation < count) {
                    call(monitors.get(random.nextInt(2)), begun + conversation, step);
                }
            }
        }
        begun += count;
        double lag = meter(metrics, "lag_seconds");
        long end = System.currentTimeMillis();
        await("all is judged", () -> System.currentTimeMillis() - 1000 * meter(metrics, "lag_seconds") > end + 500);
        return lag;
    }

    private static void call(Monitor monitor, long conversation, int step) {
        Script.Line line = REQUESTS.get(step);
        SplittableRandom own = new SplittableRandom(conversation);
        String learned = new UUID(own.nextLong(), own.nextLong()).toString();
        String key = step % 2 == 0 ? "order-" + conversation : learned;
        Exchange exchange = monitor.request(
                Traffic.path(line.from(), line.to()), Payload.of(Script.envelope(line.operation(), key, ""), null), 0);
        if (exchange.expectsReply()) {
            String reply = Script.envelope(line.operation() + "Response", step == 0 ? learned : "", "");
            exchange.response(200, Payload.of(reply, null), 0);
        }
    }

    private static Spent spent(Broker broker, Jvm worker) throws IOException {
        long sending = Arrays.stream(THREADS.getThreadInfo(THREADS.getAllThreadIds()))
                .filter(thread ->
                        thread != null && thread.getThreadName().matches("choreogate-publisher|kafka-producer.*"))
                .mapToLong(thread -> THREADS.getThreadCpuTime(thread.getThreadId()))
                .sum();
        long events = broker.size("choreogate-events");
        return new Spent(
                (double) THREADS.getCurrentThreadCpuTime(),
                (double) sending,
                broker.jvm().cpu(),
                worker.cpu(),
                (double) events,
                (double) (broker.size("choreogate-") - events));
    }

    private static void print(Spent each, double kept, double lag) {
        System.out.printf(
                Locale.ROOT,
                """

                | Measured at %,d events a second | For one event |
                |---|--:|
                | CPU of the traffic's thread, with the scan of the message | %.1f µs |
                | CPU of the publisher's threads | %.1f µs |
                | CPU of the broker | %.1f µs |
                | CPU of the worker | %.1f µs |
                | Bytes in the events topic | %.0f |
                | Bytes in the workers' compacted topics | %.0f |

                A worker keeps %,.0f bytes of heap for a conversation with two keys, and judged %.1f s behind the traffic.

                | Messages a second (estimate) | Publishers' cores | Brokers' cores | Workers' cores | Partitions | Written, MB a second | Events, GB a day |
                |--:|--:|--:|--:|--:|--:|--:|
                """,
                RATE,
                each.scanning / 1e3,
                each.sending / 1e3,
                each.broker / 1e3,
                each.worker / 1e3,
                each.events,
                each.rest,
                kept,
                lag);
        for (int rate = 10_000; rate <= 1_000_000; rate *= 10) {
            double workers = rate * each.worker / 1e9;
            System.out.printf(
                    Locale.ROOT,
                    "| %,d | %.2f | %.2f | %.1f | %d | %.1f | %,.0f |%n",
                    rate,
                    rate * (each.scanning + each.sending) / 1e9,
                    rate * each.broker / 1e9,
                    workers,
                    Math.max(6, (int) Math.ceil(2 * workers)),
                    rate * (each.events + each.rest) / 1e6,
                    rate * each.events * Duration.ofDays(1).toSeconds() / 1e9);
        }
    }
}
