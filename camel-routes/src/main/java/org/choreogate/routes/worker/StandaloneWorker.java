package org.choreogate.routes.worker;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.choreogate.kafka.Cluster;
import org.choreogate.kafka.Findings;
import org.choreogate.kafka.Worker;
import org.choreogate.kafka.shard.Bounds;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.Transport;

/** What the {@code monitor} command runs: a worker, its metrics, and a share of the printing of findings. */
public final class StandaloneWorker implements AutoCloseable {
    private final Settings settings;
    private final PrintWriter out;
    private final Consumer<String> notices;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean isClosing;

    public record Settings(
            Cluster cluster, Optional<Integer> partitions, Bounds bounds, String bind, Optional<Integer> metricsPort) {}

    /**
     * @param out gets a line of JSON for each finding
     * @param notices gets what the operator should know
     */
    public StandaloneWorker(Settings settings, PrintWriter out, Consumer<String> notices) {
        this.settings = settings;
        this.out = out;
        this.notices = notices;
    }

    /**
     * Works until it is closed.
     *
     * @throws IOException with a message for the user
     */
    public void run() throws IOException, InterruptedException {
        Optional<Vertx> vertx = settings.metricsPort().map(port -> ProxyServer.newVertx());
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Cluster cluster = settings.cluster();
        try {
            if (vertx.isPresent()) {
                notices.accept("metrics at " + serve(vertx.get(), meters) + "/metrics");
            }
            try (Worker worker = Worker.start(cluster, settings.partitions(), settings.bounds());
                    Findings findings = new Findings(cluster, cluster.topic() + "-printers")) {
                worker.metrics().bindTo(meters);
                notices.accept("following " + cluster);
                print(worker, findings);
            }
        } finally {
            vertx.ifPresent(Vertx::close);
            stopped.countDown();
        }
    }

    private URI serve(Vertx vertx, PrometheusMeterRegistry meters) throws IOException {
        ProxyServer.Listener listener = new ProxyServer.Listener(
                settings.bind(), settings.metricsPort().orElseThrow(), Optional.empty(), Optional.empty());
        return ProxyServer.listen(
                vertx, listener, Transport.DEFAULT, router -> ProxyServer.routeMetrics(router, meters::scrape));
    }

    private void print(Worker worker, Findings findings) throws IOException {
        String told = "";
        while (!isClosing && !out.checkError()) {
            findings.next(Duration.ofMillis(500)).forEach(out::println);
            out.flush();
            if (worker.failure().isPresent()) {
                throw new IOException(
                        "the worker has stopped: " + worker.failure().get());
            }
            String delay = worker.delay().orElse("");
            if (!delay.equals(told)) {
                notices.accept(delay.isEmpty() ? "judging has caught up" : delay);
                told = delay;
            }
        }
    }

    @Override
    public void close() {
        isClosing = true;
        try {
            var unused = stopped.await(20, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
