package org.choreogate.conformance;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Service;

/** Counts messages. It judges none yet. */
final class TrafficMonitor implements Monitor, Exchange {
    private final Options options;
    private final LongAdder messages = new LongAdder();
    private volatile MonitorModel model;

    @SuppressWarnings("UnusedVariable")
    TrafficMonitor(MonitorModel model, Options options, Consumer<Violation> sink) {
        this.model = model;
        this.options = options;
    }

    @Override
    public Options options() {
        return options;
    }

    @Override
    public List<Service> services() {
        return model.services();
    }

    @Override
    public Optional<Service> serviceAt(String path) {
        return services().stream()
                .filter(service -> service.paths().contains(path))
                .findFirst();
    }

    @Override
    public Exchange request(String service, Payload payload, long time) {
        messages.increment();
        return this;
    }

    @Override
    public void sweep(long time) {}

    @Override
    public void finish(long time) {}

    @Override
    public void update(MonitorModel model) {
        this.model = model;
    }

    @Override
    public void save(OutputStream out) {}

    @Override
    public void restore(InputStream in) {}

    @Override
    public long count(Counter counter) {
        return counter == Counter.MESSAGES ? messages.sum() : 0;
    }

    @Override
    public long count(Rule rule) {
        return 0;
    }

    @Override
    public long openConversations() {
        return 0;
    }

    @Override
    public Optional<Violation> refusal() {
        return Optional.empty();
    }

    @Override
    public boolean isSoap12() {
        return false;
    }

    @Override
    public Optional<Violation> response(int status, Payload payload, long time) {
        messages.increment();
        return Optional.empty();
    }

    @Override
    public void accepted(long time) {}

    @Override
    public void failed(long time) {}
}
