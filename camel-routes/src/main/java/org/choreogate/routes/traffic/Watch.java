package org.choreogate.routes.traffic;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.vertx.core.Vertx;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.monitor.Patchwork;
import org.choreogate.gate.report.PlainText;
import org.choreogate.kafka.Publisher;
import org.choreogate.routes.adapt.Adapter;
import org.choreogate.routes.proxy.Addresses;
import org.choreogate.routes.proxy.ProxyConfiguration;
import org.choreogate.routes.proxy.SoapProxy;
import org.choreogate.routes.proxy.Upstreams;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The proxy and the monitor of one environment. */
final class Watch {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

    final Optional<Publisher> publisher;
    final Monitor monitor;
    final Memory memory;
    final SoapProxy proxy;
    final Adapter adapter;

    /** Where any request would go. */
    final Upstreams engine;

    /** The environment's revision that the model was last made for. */
    volatile long revision = -1;

    volatile LiveModel live = LiveModel.EMPTY;

    private final TrafficSettings settings;

    Watch(
            String environment,
            TrafficSettings settings,
            Vertx vertx,
            Path file,
            MeterRegistry meters,
            Consumer<Violation> sink) {
        this.settings = settings;

        engine = new Upstreams(settings.upstreams().of(environment).map(Addresses::base), Map.of(), settings.callers());
        if (settings.kafka().isPresent()) {
            Publisher started = Publisher.start(settings.kafka().get().in(environment), LOG::warn);
            started.metrics(Tags.of("environment", environment)).bindTo(meters);
            publisher = Optional.of(started);
            monitor = started.monitor(Patchwork.EMPTY.model(), settings.options(), sink);
        } else {
            publisher = Optional.empty();
            monitor = Monitor.of(Patchwork.EMPTY.model(), settings.options(), sink);
        }
        memory = new Memory(file, monitor);
        adapter = new Adapter(new Adapter.Setting(
                engine,
                settings.transport().timeout(),
                settings.options().maxBodyBytes(),
                meters,
                Tags.of("environment", environment)));
        proxy = new SoapProxy(vertx, settings.transport(), configuration());
    }

    /** The adaptations come first, so that no new service is open without its own. */
    void update(LiveModel next) {
        MonitorModel model = next.behind(engine);
        adapter.apply(next.weaving(), model);
        if (publisher.isPresent()) {
            next.weaving()
                    .map(Weaving::unfitForKafka)
                    .orElse(List.of())
                    .forEach(reason -> LOG.warn("{}", PlainText.of(reason)));
        }
        memory.update(model, next.versions());
        proxy.configure(configuration());
        live = next;
    }

    /** The proxy takes no token, so by default it does not lead to the engine's own deployment service. */
    private ProxyConfiguration configuration() {
        Map<String, URI> services = new HashMap<>();
        monitor.models().forEach(model -> model.services()
                .forEach(service ->
                        services.put(service.name(), engine.fallback().orElseThrow())));
        Upstreams upstreams =
                settings.forwardUnknown() ? engine : new Upstreams(Optional.empty(), services, engine.callers());
        return ProxyConfiguration.of(monitor, upstreams)
                .withMediation(adapter)
                .withPublicAddress(settings.publicAddress());
    }
}
