package org.choreogate.conformance;

import java.util.Collection;
import org.choreogate.conformance.model.MonitorModel;
import org.jspecify.annotations.Nullable;

/**
 * Where a monitor sends its events, when conversations are followed elsewhere. Its methods are called on the threads of
 * the traffic, before the message is passed on, and must not wait.
 */
public interface Outlet {
    /**
     * @param model the same object for as long as the model stays the same
     * @param route the number of the event's route in that model
     * @param payload the envelope, if {@link Options#payloads} asks for it
     */
    Outcome request(MonitorModel model, int route, Event event, @Nullable String payload);

    /** A request has passed that may be one of any of these routes, and of any conversation. */
    void miss(Collection<String> routes);

    /** Takes what became of one request. It is not told that a one-way message was accepted. */
    interface Outcome {
        void tell(Event event, @Nullable String payload);
    }
}
