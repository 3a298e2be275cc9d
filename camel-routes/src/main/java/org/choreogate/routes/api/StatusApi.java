package org.choreogate.routes.api;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.store.Database;
import org.jdbi.v3.core.JdbiException;

/** What the gateway says of itself. */
public record StatusApi(Database database, PrometheusMeterRegistry meters) {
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
            return Reply.json(Map.of("status", "up"));
        } catch (JdbiException e) {
            return Reply.json(Map.of("status", "the database is down")).withStatus(503);
        }
    }

    private static Reply description() {
        try (InputStream text = Objects.requireNonNull(StatusApi.class.getResourceAsStream("openapi.yaml"))) {
            return new Reply(200, Map.of("Content-Type", "application/yaml"), text.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
