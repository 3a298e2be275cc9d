package org.choreogate.routes.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** What is still to be delivered. Each channel delivers an environment's entries in order, and each at least once. */
public record Outbox(Handle sql) {
    private static final String DELIVERIES =
            "SELECT id, channel, environment, name, digest, time, attempts, error FROM delivery ";

    /**
     * @param name the stem of the files to hand on, or the event to post
     * @param digest of the archive that goes with it, or empty
     * @param error why the last attempt failed, or empty
     */
    public record Delivery(
            long id,
            String channel,
            String environment,
            String name,
            String digest,
            Instant time,
            int attempts,
            String error) {}

    public void add(String channel, String environment, String name, String digest, String json) {
        sql.execute(
                "INSERT INTO delivery (channel, environment, name, digest, json, time, due, attempts, gateway, error)"
                        + " VALUES (?, ?, ?, ?, ?, ?, 0, 0, '', '')",
                channel,
                environment,
                name,
                digest,
                json,
                System.currentTimeMillis());
    }

    /** The first entry of each environment, where it is due. */
    public List<Delivery> due(String channel) {
        return sql.select(
                        DELIVERIES + "WHERE due <= ? AND id IN"
                                + " (SELECT MIN(id) FROM delivery WHERE channel = ? GROUP BY environment) ORDER BY id",
                        System.currentTimeMillis(),
                        channel)
                .mapTo(Delivery.class)
                .list();
    }

    public List<Delivery> list(String environment, Page page) {
        return sql.select(
                        DELIVERIES + "WHERE environment = ? AND id < ? ORDER BY id DESC LIMIT ?",
                        environment,
                        page.before(),
                        page.limit())
                .mapTo(Delivery.class)
                .list();
    }

    /** The first entry of one environment, if it is due. */
    public Optional<Delivery> next(String channel, String environment) {
        return sql.select(
                        DELIVERIES + "WHERE due <= ? AND id ="
                                + " (SELECT MIN(id) FROM delivery WHERE channel = ? AND environment = ?)",
                        System.currentTimeMillis(),
                        channel,
                        environment)
                .mapTo(Delivery.class)
                .findOne();
    }

    /** Those of an environment that could not be delivered. Only the first of a channel is ever tried. */
    public List<Delivery> stuck(String environment) {
        return sql.select(DELIVERIES + "WHERE environment = ? AND attempts > 0 ORDER BY id DESC", environment)
                .mapTo(Delivery.class)
                .list();
    }

    public long size() {
        return sql.select("SELECT COUNT(*) FROM delivery").mapTo(Long.class).one();
    }

    /** Keeps other gateways off the entry for a time. Gives its JSON, unless another was quicker. */
    public Optional<String> claim(Delivery delivery, String gateway, Duration lease) {
        long now = System.currentTimeMillis();
        return sql.select(
                        "UPDATE delivery SET due = ?, gateway = ? WHERE id = ? AND due <= ? RETURNING json",
                        now + lease.toMillis(),
                        gateway,
                        delivery.id(),
                        now)
                .mapTo(String.class)
                .findOne();
    }

    /** Frees what a gateway held when it stopped. */
    public void release(String gateway) {
        sql.execute("UPDATE delivery SET due = 0 WHERE gateway = ?", gateway);
    }

    /** Frees one entry, if the gateway still holds it. */
    public void release(String gateway, Delivery delivery) {
        sql.execute("UPDATE delivery SET due = 0 WHERE gateway = ? AND id = ?", gateway, delivery.id());
    }

    public void postpone(Delivery delivery, Duration pause, String error) {
        sql.execute(
                "UPDATE delivery SET due = ?, attempts = attempts + 1, error = ? WHERE id = ?",
                System.currentTimeMillis() + pause.toMillis(),
                error,
                delivery.id());
    }

    public void remove(Delivery delivery) {
        sql.execute("DELETE FROM delivery WHERE id = ?", delivery.id());
    }

    /** Gives up a channel's entries from before a time, and tells how many there were. */
    public int expire(String channel, Instant before) {
        return sql.execute("DELETE FROM delivery WHERE channel = ? AND time < ?", channel, before.toEpochMilli());
    }
}
