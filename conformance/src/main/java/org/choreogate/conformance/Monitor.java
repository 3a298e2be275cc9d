package org.choreogate.conformance;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Service;

/**
 * Holds traffic to a model. It is safe for any number of threads, starts none and reads no clock: times are given, as
 * milliseconds since the epoch. Observing a message never throws.
 */
public interface Monitor {
    /** @param sink gets each finding, on the thread that caused it and outside every lock */
    static Monitor of(MonitorModel model, Options options, Consumer<Violation> sink) {
        return new TrafficMonitor(model, options, sink, null);
    }

    /**
     * A monitor that sees only a part of the traffic, and leaves conversations to whoever reads the outlet. It finds,
     * and under enforcement refuses, only what is wrong in one message or one call.
     */
    static Monitor reporting(MonitorModel model, Options options, Consumer<Violation> sink, Outlet outlet) {
        return new TrafficMonitor(model, options, sink, outlet);
    }

    Options options();

    /** The services of the current model. */
    List<Service> services();

    /** The service that has this path in one of its addresses. A final slash makes no difference. */
    Optional<Service> serviceAt(String path);

    /** The one callback service that has an operation for this request, whose address may be any caller's. */
    Optional<Service> callbackFor(Payload payload);

    /**
     * Observes a request, before it is passed on.
     *
     * @param service a service's name, its port type or WSDL service as {@code {namespace}name}, or a path of it; for
     *     any other the request is counted and passes
     */
    Exchange request(String service, Payload payload, long time);

    /** Reports what is overdue, and evicts what has long been silent. Call it about once a second. */
    void sweep(long time);

    /** Ends a recording: sweeps, and reports each conversation that is still open as unfinished. */
    void finish(long time);

    /** New conversations follow this model from now on. Running ones keep theirs. */
    void update(MonitorModel model);

    /** Writes the conversations, with the models that they follow. Traffic may go on meanwhile. */
    void save(OutputStream out) throws IOException;

    /** Adds what {@link #save} wrote. Call it before any traffic. */
    void restore(InputStream in) throws IOException;

    long count(Counter counter);

    /** How many findings of the rule there have been. */
    long count(Rule rule);

    /** How many conversations still owe a message. */
    long openConversations();

    /** The current model first, and then those that conversations still follow. */
    List<MonitorModel> models();

    /** The processes that have not ended in some conversations, under whichever model those follow. */
    List<Running> running();

    /** Says that any number of messages have passed unseen, as they have since a {@link #save} that was not the last. */
    void missedTraffic();

    /** @param process its place among the model's processes */
    record Running(MonitorModel model, int process, long conversations) {}
}
