package org.choreogate.routes.proxy;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.choreogate.conformance.JsonLinesSink;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.cxf.MonitorMetrics;
import org.choreogate.kafka.Publisher;
import org.choreogate.routes.adapt.Adapter;
import org.choreogate.routes.adapt.WatchedFiles;

/** What the {@code proxy} command runs: a monitor, a server, and where findings, metrics and recordings go. */
public final class StandaloneProxy implements AutoCloseable {
    public record Settings(
            ProxyServer.Listener listener,
            Transport transport,
            Upstreams upstreams,
            Optional<URI> publicAddress,
            Optional<Path> recording,
            Optional<Integer> metricsPort,
            Optional<WatchedFiles> adaptations,
            Optional<Publisher.Settings> kafka) {}

    /** The last to open is the first to close. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private StandaloneProxy() {}

    /**
     * @param findings gets a line of JSON for each
     * @param notices gets what the operator should know
     * @throws IOException with a message for the user
     */
    public static StandaloneProxy start(
            MonitorModel model, Options options, Settings settings, FileChannel findings, Consumer<String> notices)
            throws IOException {
        StandaloneProxy proxy = new StandaloneProxy();
        try {
            proxy.open(model, options, settings, findings, notices);
            return proxy;
        } catch (IOException | RuntimeException e) {
            proxy.close();
            throw e;
        }
    }

    private void open(
            MonitorModel model, Options options, Settings settings, FileChannel findings, Consumer<String> notices)
            throws IOException {
        Set<String> unobserved = new TreeSet<>(settings.upstreams().bypassing(model));
        unobserved.addAll(options.unobserved());

        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Counter dropped = Counter.builder("choreogate.findings.dropped")
                .description("Findings that came faster than standard output took them")
                .register(meters);
        Spool lines = new Spool(findings, failure -> {
            notices.accept("findings wait until they can be written: " + failure.getMessage());
            return true;
        });
        closers.push(lines::close);
        Consumer<Violation> sink = finding -> {
            if (!lines.offer(JsonLinesSink.line(finding))) {
                dropped.increment();
            }
        };
        Monitor monitor;
        if (settings.kafka().isPresent()) {
            settings.adaptations().ifPresent(WatchedFiles::forgoConversations);
            Publisher publisher = Publisher.start(settings.kafka().get(), notices);
            closers.push(publisher::close);
            publisher.metrics(Tags.empty()).bindTo(meters);
            monitor = publisher.monitor(model, options.withUnobserved(unobserved), sink);
        } else {
            monitor = Monitor.of(model, options.withUnobserved(unobserved), sink);
        }
        new MonitorMetrics(monitor).bindTo(meters);

        ProxyConfiguration configuration =
                ProxyConfiguration.of(monitor, settings.upstreams()).withPublicAddress(settings.publicAddress());
        if (settings.recording().isPresent()) {
            Recorder recorder = new Recorder(settings.recording().get(), options.maxBodyBytes(), notices);
            closers.push(recorder::close);
            configuration = configuration.withRecorder(Optional.of(recorder));
        }

        if (settings.adaptations().isPresent()) {
            Adapter adapter = new Adapter(new Adapter.Setting(
                    settings.upstreams(),
                    settings.transport().timeout(),
                    options.maxBodyBytes(),
                    meters,
                    Tags.empty()));
            closers.push(adapter::close);
            closers.push(settings.adaptations().get()::close);
            settings.adaptations().get().feed(adapter, monitor::update);
            configuration = configuration.withMediation(adapter);
        }

        ProxyServer server = ProxyServer.start(settings.listener(), settings.transport(), configuration);
        closers.push(server::close);
        Gauge.builder("choreogate.proxy.calls", server.proxy()::callsUnderWay)
                .description("Calls that are under way")
                .register(meters);
        if (settings.metricsPort().isPresent()) {
            notices.accept(
                    "metrics at " + server.serveMetrics(settings.metricsPort().get(), meters::scrape));
        }
        if (!unobserved.isEmpty()) {
            notices.accept("messages to these services may pass unseen: " + String.join(", ", unobserved));
        }
        List<String> inner = model.routes().stream()
                .filter(route -> route.served() && !route.senders().isEmpty() && !route.unobserved())
                .map(route -> model.services().get(route.service()).name())
                .filter(service -> !unobserved.contains(service))
                .distinct()
                .toList();
        if (!inner.isEmpty()) {
            notices.accept("if the engine calls these services directly, name them with --unobserved: "
                    + String.join(", ", inner));
        }
        notices.accept((options.enforce() ? "enforcing" : "observing") + " at " + server.address());
    }

    @Override
    public void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
