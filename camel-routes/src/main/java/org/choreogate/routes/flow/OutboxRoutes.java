package org.choreogate.routes.flow;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.builder.RouteBuilder;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Outage;
import org.choreogate.routes.store.Outbox;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Empties the outbox. Each channel and environment has a lane of its own, so that a stalled one holds up no other. */
public final class OutboxRoutes extends RouteBuilder {
    private static final Logger LOG = LoggerFactory.getLogger(OutboxRoutes.class);

    /** How long other gateways wait for one that took a delivery and fell silent. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    private static final int LONGEST_PAUSE_SECONDS = 30;
    private static final String WAITING = "Deliveries wait";

    private final Database database;
    private final String gateway;
    private final List<Channel> channels;
    private final Set<List<String>> busyLanes = ConcurrentHashMap.newKeySet();

    /** Those whose outcome the database did not take. Unless they are freed, they wait for their lease to end. */
    private final Set<Outbox.Delivery> unsettled = ConcurrentHashMap.newKeySet();

    public OutboxRoutes(Database database, String gateway, List<Channel> channels) {
        this.database = database;
        this.gateway = gateway;
        this.channels = channels;
    }

    @Override
    public void configure() {
        database.update(tables -> tables.outbox().release(gateway));
        ExecutorService lanes = getContext().getExecutorServiceManager().newCachedThreadPool(this, "outbox");

        channels.forEach(channel -> from("timer:" + channel.name() + "?delay=0&period=250")
                .routeId(channel.name())
                .process(exchange -> Outage.survive(WAITING, () -> poll(channel, lanes))));
    }

    private void poll(Channel channel, ExecutorService lanes) {
        for (Outbox.Delivery delivery : List.copyOf(unsettled)) {
            if (delivery.channel().equals(channel.name())) {
                database.update(tables -> tables.outbox().release(gateway, delivery));
                unsettled.remove(delivery);
            }
        }
        for (Outbox.Delivery first : database.read(tables -> tables.outbox().due(channel.name()))) {
            List<String> lane = List.of(channel.name(), first.environment());
            if (channel.serves(first.environment()) && busyLanes.add(lane)) {
                lanes.execute(() -> {
                    try {
                        drain(channel, first);
                    } finally {
                        busyLanes.remove(lane);
                    }
                });
            }
        }
    }

    private void drain(Channel channel, Outbox.Delivery first) {
        Outbox.Delivery next = first;
        try {
            while (next != null && !getContext().isStopping() && attempt(channel, next)) {
                next = database.read(tables -> tables.outbox().next(channel.name(), first.environment()))
                        .orElse(null);
            }
        } catch (JdbiException e) {
            unsettled.add(Objects.requireNonNull(next));
            Outage.log(WAITING, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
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
