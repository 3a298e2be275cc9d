package org.choreogate.conformance;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Service;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.conformance.track.Reporter;
import org.choreogate.conformance.track.Snapshot;
import org.choreogate.conformance.track.Tracker;
import org.choreogate.conformance.track.Version;
import org.jspecify.annotations.Nullable;

/** The monitor: versions and counts here, each exchange in an {@link Observation}, conversations in the tracker. */
final class TrafficMonitor implements Monitor {
    private static final System.Logger LOG = System.getLogger(Monitor.class.getName());

    final Tracker tracker;

    private final Options options;
    private final Consumer<Violation> sink;
    private final Map<Counter, LongAdder> counters = adders(Counter.class);
    private final Map<Rule, LongAdder> rules = adders(Rule.class);

    TrafficMonitor(MonitorModel model, Options options, Consumer<Violation> sink, @Nullable Outlet outlet) {
        this.options = options;
        this.sink = sink;
        Version version = new Version(model, options.unobserved());
        tracker = outlet == null
                ? new Tracker(version, options, this::increment)
                : Reporter.of(version, options, this::increment, outlet);
    }

    private static <E extends Enum<E>> Map<E, LongAdder> adders(Class<E> type) {
        Map<E, LongAdder> adders = new EnumMap<>(type);
        EnumSet.allOf(type).forEach(key -> adders.put(key, new LongAdder()));
        return adders;
    }

    @Override
    public Options options() {
        return options;
    }

    @Override
    public List<Service> services() {
        return tracker.versions().get(0).model().services();
    }

    @Override
    public Optional<Service> serviceAt(String path) {
        for (Version version : tracker.versions()) {
            Optional<Service> service = version.serviceAt(path);
            if (service.isPresent()) {
                return service;
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<Service> callbackFor(Payload payload) {
        try {
            return tracker.versions().get(0).callbackFor(Envelope.of(payload, options.maxBodyBytes()), payload);
        } catch (UnreadableException e) {
            return Optional.empty();
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            contain(e);
            return Optional.empty();
        }
    }

    @Override
    public Exchange request(String service, Payload payload, long time) {
        Observation observation = new Observation(this, service);
        observation.request(payload, time);
        return observation;
    }

    @Override
    public void sweep(long time) {
        sweep(time, false);
    }

    @Override
    public void finish(long time) {
        sweep(time, true);
    }

    /** In batches, so that traffic gets its turn in between. */
    private void sweep(long time, boolean ending) {
        for (boolean more = true; more; ) {
            List<Violation> findings = new ArrayList<>();
            more = tracker.sweep(time, ending, findings);
            findings.forEach(this::report);
        }
    }

    @Override
    public void update(MonitorModel model) {
        if (!model.equals(tracker.versions().get(0).model())) {
            tracker.update(new Version(model, options.unobserved()));
        }
    }

    @Override
    public void save(OutputStream out) throws IOException {
        Snapshot.write(tracker, out);
    }

    @Override
    public void restore(InputStream in) throws IOException {
        Snapshot.read(tracker, in);
    }

    @Override
    public long count(Counter counter) {
        return Objects.requireNonNull(counters.get(counter)).sum();
    }

    @Override
    public long count(Rule rule) {
        return Objects.requireNonNull(rules.get(rule)).sum();
    }

    @Override
    public long openConversations() {
        return tracker.openConversations();
    }

    @Override
    public List<MonitorModel> models() {
        return tracker.versions().stream().map(Version::model).toList();
    }

    @Override
    public List<Running> running() {
        return tracker.running();
    }

    @Override
    public void missedTraffic() {
        for (Version version : tracker.versions()) {
            tracker.miss(version.model().routes().stream()
                    .map(route -> Event.nameOf(version.model(), route))
                    .toList());
        }
    }

    void increment(Counter counter) {
        Objects.requireNonNull(counters.get(counter)).increment();
    }

    void report(Violation finding) {
        Objects.requireNonNull(rules.get(finding.rule())).increment();
        try {
            sink.accept(finding);
        } catch (RuntimeException e) {
            contain(e);
        }
    }

    /** Logs the first failure only, since one that every message meets would flood the log. */
    void contain(Throwable failure) {
        if (count(Counter.INTERNAL_ERRORS) == 0) {
            LOG.log(System.Logger.Level.WARNING, "The monitor failed on a message, and let it pass", failure);
        }
        increment(Counter.INTERNAL_ERRORS);
    }
}
