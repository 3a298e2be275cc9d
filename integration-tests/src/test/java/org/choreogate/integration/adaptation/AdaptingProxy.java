package org.choreogate.integration.adaptation;

import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.routes.adapt.Adapter;
import org.choreogate.routes.proxy.ProxyConfiguration;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.proxy.Upstreams;

/** A real proxy in front of the partners, which applies adaptations whether or not the gate would admit them. */
final class AdaptingProxy implements AutoCloseable {
    final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    final Adapter adapter;
    final Monitor monitor;

    private final ProxyServer server;

    AdaptingProxy(Sample sample, Partners partners, int limit) throws IOException, UnusableInputException {
        Upstreams upstreams = Upstreams.of(partners.address());
        adapter = new Adapter(new Adapter.Setting(upstreams, Duration.ofMillis(50), limit, meters, Tags.empty()));
        monitor = Monitor.of(MonitorExport.of(sample.read()), Options.DEFAULT.withMaxBodyBytes(limit), finding -> {});
        server = ProxyServer.start(
                ProxyServer.Listener.loopback(0),
                Transport.DEFAULT,
                ProxyConfiguration.of(monitor, upstreams).withMediation(adapter));
        partners.proxy = server.address().toString();
    }

    void apply(Sample sample) throws UnusableInputException {
        Deployment deployment = sample.read();
        MonitorModel model = MonitorExport.of(deployment);
        adapter.apply(Weaving.of(deployment), model);
        monitor.update(model);
    }

    double count(String adaptation, String outcome) {
        return meters.counter("choreogate.adaptations", "adaptation", adaptation, "outcome", outcome)
                .count();
    }

    @Override
    public void close() {
        server.close();
        adapter.close();
    }
}
