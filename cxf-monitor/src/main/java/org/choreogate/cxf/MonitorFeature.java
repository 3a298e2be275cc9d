package org.choreogate.cxf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import org.apache.cxf.Bus;
import org.apache.cxf.buslifecycle.BusLifeCycleListener;
import org.apache.cxf.buslifecycle.BusLifeCycleManager;
import org.apache.cxf.endpoint.Client;
import org.apache.cxf.feature.AbstractFeature;
import org.apache.cxf.interceptor.InterceptorProvider;
import org.choreogate.conformance.JsonLinesSink;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorFile;
import org.jspecify.annotations.Nullable;

/**
 * Holds the SOAP traffic of a bus, an endpoint or a client to a monitor file. Give the same instance to everything
 * that takes part in the same conversations.
 */
public final class MonitorFeature extends AbstractFeature implements AutoCloseable {
    private final Monitor monitor;
    private final Calls calls;
    private final Sweeper sweeper;

    /** Observes, and logs each finding as a line of JSON to {@code org.choreogate.findings}. */
    public MonitorFeature(Path monitorFile) {
        this(monitorFile, Options.DEFAULT);
    }

    public MonitorFeature(Path monitorFile, Options options) {
        this(monitor(monitorFile, options));
    }

    public MonitorFeature(Monitor monitor) {
        this.monitor = monitor;
        this.calls = new Calls(monitor);
        this.sweeper = new Sweeper(() -> monitor);
    }

    public Monitor monitor() {
        return monitor;
    }

    /** The monitor's meters, to bind to a registry. */
    public MonitorMetrics metrics() {
        return new MonitorMetrics(monitor);
    }

    @Override
    public void initialize(Bus bus) {
        super.initialize(bus);
        bus.getExtension(BusLifeCycleManager.class).registerLifeCycleListener(new BusLifeCycleListener() {
            @Override
            public void initComplete() {}

            @Override
            public void preShutdown() {}

            @Override
            public void postShutdown() {
                close();
            }
        });
    }

    @Override
    protected void initializeProvider(InterceptorProvider provider, @Nullable Bus bus) {
        if (!(provider instanceof Client)) {
            calls.startServing();
        }
        provider.getInInterceptors()
                .addAll(List.of(
                        new InboundInterceptor(calls), new ReplyInterceptor(calls), new OneWayInterceptor(calls)));
        provider.getOutInterceptors().add(new OutboundInterceptor(calls));
        provider.getOutFaultInterceptors().add(new OutboundInterceptor(calls));
    }

    /** Stops the thread that watches deadlines. A bus that has the feature does so when it shuts down. */
    @Override
    public void close() {
        sweeper.close();
    }

    private static Monitor monitor(Path file, Options options) {
        System.Logger log = System.getLogger("org.choreogate.findings");
        try {
            return Monitor.of(
                    MonitorFile.read(file),
                    options,
                    finding -> log.log(Level.WARNING, () -> JsonLinesSink.line(finding)));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the monitor file " + file + ": " + e.getMessage(), e);
        } catch (NoClassDefFoundError e) {
            throw new IllegalStateException(
                    "a library is missing; a monitor file with contracts needs org.choreogate:cxf-monitor-all", e);
        }
    }
}
