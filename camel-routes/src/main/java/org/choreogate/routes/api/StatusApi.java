package org.choreogate.routes.api;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Outage;
import org.jdbi.v3.core.JdbiException;

/**
 * What the gateway says of itself.
 *
 * @param work the folder that uploads go to
 */
public record StatusApi(Database database, Path work, PrometheusMeterRegistry meters) {
    /** With less than this, even a small change may not fit. */
    private static final long ROOM_BYTES = 1 << 20;

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get("/health", Access.PUBLIC, call -> health()),
                Endpoint.get(
                        "/metrics",
                        Access.METRICS,
                        call -> Reply.of(200, "text/plain; version=0.0.4; charset=utf-8", meters.scrape())),
                Endpoint.get("/api/openapi.yaml", Access.KNOWN, call -> description()));
    }

    private Reply health() {
        try {
            database.read(tables -> tables.environments().revision(""));
        } catch (JdbiException e) {
            return unwell(Outage.DATABASE_DOWN);
        }
        return work.toFile().getUsableSpace() < ROOM_BYTES
                ? unwell(Outage.DISK_FULL)
                : Reply.json(Map.of("status", "up"));
    }

    private static Reply unwell(String status) {
        return Reply.json(Map.of("status", status)).withStatus(503);
    }

    private static Reply description() {
        try (InputStream text = Objects.requireNonNull(StatusApi.class.getResourceAsStream("openapi.yaml"))) {
            return new Reply(200, Map.of("Content-Type", "application/yaml"), text.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
