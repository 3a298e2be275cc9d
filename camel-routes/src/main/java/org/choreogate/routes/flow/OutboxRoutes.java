package org.choreogate.routes.flow;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.builder.RouteBuilder;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Outbox;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Empties the outbox with one route for each channel, so that a stalled one holds up no other. */
public final class OutboxRoutes extends RouteBuilder {
    private static final Logger LOG = LoggerFactory.getLogger(OutboxRoutes.class);

    /** How long other gateways wait for one that took a delivery and fell silent. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    private static final int LONGEST_PAUSE_SECONDS = 30;

    private final Database database;
    private final String gateway;
    private final List<Channel> channels;

    public OutboxRoutes(Database database, String gateway, List<Channel> channels) {
        this.database = database;
        this.gateway = gateway;
        this.channels = channels;
    }

    @Override
    public void configure() {
        database.update(tables -> tables.outbox().release(gateway));
        channels.forEach(channel -> from("timer:" + channel.name() + "?delay=0&period=250")
                .routeId(channel.name())
                .process(exchange -> drain(channel)));
    }

    private void drain(Channel channel) throws InterruptedException {
        try {
            for (boolean arrived = true; arrived && !getContext().isStopping(); ) {
                arrived = false;
                for (Outbox.Delivery next :
                        database.read(tables -> tables.outbox().due(channel.name()))) {
                    arrived |= channel.serves(next.environment()) && attempt(channel, next);
                }
            }
        } catch (JdbiException e) {
            LOG.warn("The outbox cannot be read: {}", e.getMessage());
        }
    }

    private boolean attempt(Channel channel, Outbox.Delivery delivery) throws InterruptedException {
        Optional<String> json = database.write(tables -> tables.outbox().claim(delivery, gateway, LEASE));
        if (json.isEmpty()) {
            return false;
        }
        try {
            channel.deliver(delivery, json.get());
        } catch (IOException | RuntimeException e) {
            postpone(
                    channel, delivery, e instanceof CamelExecutionException && e.getCause() != null ? e.getCause() : e);
            return false;
        }
        database.update(tables -> tables.outbox().remove(delivery));
        return true;
    }

    private void postpone(Channel channel, Outbox.Delivery delivery, Throwable failure) {
        // An endpoint's address may hold a password, and deployers can read this.
        String error = Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName())
                .replaceAll("\\w+://\\S+", "the endpoint");
        if (delivery.attempts() == 0) {
            LOG.warn("{} did not reach the {}, and will be tried again: {}", delivery.name(), channel.name(), error);
        }
        Duration pause = Duration.ofSeconds(Math.min(LONGEST_PAUSE_SECONDS, 1L << Math.min(delivery.attempts(), 8)));
        database.update(tables -> {
            tables.outbox().postpone(delivery, pause, error);
            int dropped = channel.patience()
                    .map(time ->
                            tables.outbox().expire(channel.name(), Instant.now().minus(time)))
                    .orElse(0);
            if (dropped > 0) {
                tables.audit()
                        .add("gateway", "", "deliveries-dropped", dropped + " for " + channel.name() + ": " + error);
            }
        });
    }
}
