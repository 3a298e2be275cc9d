package org.choreogate.routes.flow;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.choreogate.routes.store.Outbox;

/** A place that the outbox delivers to. */
public interface Channel {
    /** The same for all gateways that deliver to this place, and free of secrets. */
    String name();

    boolean serves(String environment);

    /** How long a delivery is tried, if not for ever. */
    Optional<Duration> patience();

    /** Returns only when the delivery has arrived. It may be repeated. */
    void deliver(Outbox.Delivery delivery, String json) throws IOException, InterruptedException;
}
