package org.choreogate.routes.api;

import static org.choreogate.routes.api.ChangeApi.DEPLOYMENT;
import static org.choreogate.routes.api.ChangeApi.ENVIRONMENT;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Call;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Decisions;
import org.choreogate.routes.store.Environments;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Page;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Versions;

/** What is live, what was, and what the traffic showed. An environment that nobody has used yet is empty. */
public record RegistryApi(Database database) {
    public List<Endpoint> endpoints() {
        return List.of(
                json("/api/environments", RegistryApi::environments),
                json(ENVIRONMENT + "/deployments", (call, tables) -> tables.versions(call.environment())
                        .liveEntries()),
                json(DEPLOYMENT, (call, tables) -> tables.versions(call.environment())
                        .liveEntry(call.deployment())
                        .orElseThrow(() -> Refusal.missing("live deployment " + call.deployment()))),
                json(DEPLOYMENT + "/versions", (call, tables) -> history(call, tables, Page.newest(Integer.MAX_VALUE))),
                Endpoint.get(DEPLOYMENT + "/versions/{version}/archive", Access.READ, this::archive),
                json(ENVIRONMENT + "/decisions", (call, tables) -> call.query("deployment")
                        .map(name -> tables.decisions(call.environment()).about(name, call.page()))
                        .orElseGet(() -> tables.decisions(call.environment()).list(call.page()))),
                Endpoint.get(
                        ENVIRONMENT + "/decisions/{decision}",
                        Access.READ,
                        call -> ChangeApi.text(call, database.read(tables -> decision(call, tables)))),
                json(ENVIRONMENT + "/matrix", (call, tables) -> tables.pairings(call.environment())
                        .all()),
                json(ENVIRONMENT + "/violations", RegistryApi::violations),
                json(ENVIRONMENT + "/deliveries", (call, tables) -> tables.outbox()
                        .list(call.environment(), call.page())),
                json(ENVIRONMENT + "/waivers", (call, tables) -> tables.waivers(call.environment())
                        .all()));
    }

    public static List<Environments.Entry> environments(Call call, Tables tables) {
        return tables.environments().all().stream()
                .filter(environment -> call.principal().mayUse(environment.name()))
                .toList();
    }

    public static List<Versions.Entry> history(Call call, Tables tables, Page page) {
        List<Versions.Entry> history = tables.versions(call.environment()).history(call.deployment(), page);
        if (history.isEmpty()) {
            throw Refusal.missing("deployment " + call.deployment() + " in " + call.environment());
        }
        return history;
    }

    public static Decisions.Text decision(Call call, Tables tables) {
        long id = call.pathNumber("decision");
        return tables.decisions(call.environment())
                .text(id)
                .orElseThrow(() -> Refusal.missing("decision " + id + " in " + call.environment()));
    }

    public static List<ObjectNode> violations(Call call, Tables tables) {
        return tables.violations(call.environment()).list(call.page()).stream()
                .map(entry -> Json.read(entry.json()).put("id", entry.id()))
                .toList();
    }

    private Reply archive(Call call) {
        long number = call.pathNumber("version");
        byte[] content = database.read(tables -> tables.versions(call.environment())
                .find(call.deployment(), number)
                .map(version -> tables.archives().get(version.digest()))
                .orElseThrow(() -> Refusal.missing("version " + number + " of " + call.deployment())));
        return new Reply(200, Map.of("Content-Type", "application/zip"), content);
    }

    private Endpoint json(String path, BiFunction<Call, Tables, Object> value) {
        return Endpoint.get(path, Access.READ, call -> Reply.json(database.read(tables -> value.apply(call, tables))));
    }
}
