package org.choreogate.routes.api;

import static org.choreogate.routes.api.ChangeApi.DEPLOYMENT;
import static org.choreogate.routes.api.ChangeApi.ENVIRONMENT;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.choreogate.routes.admission.Administration;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Call;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Endpoint.Takes;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Principal;

/** Modes, waivers, instances, tokens and the audit log. */
public record AdminApi(Database database) {
    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of("PUT", ENVIRONMENT, Access.ADMIN, Takes.JSON, this::setMode),
                Endpoint.of("POST", ENVIRONMENT + "/waivers", Access.ADMIN, Takes.JSON, this::waive),
                delete(ENVIRONMENT + "/waivers/{waiver}", call -> as(call).withdraw(
                                call.environment(), call.pathNumber("waiver"))),
                Endpoint.of(
                        "PUT", DEPLOYMENT + "/versions/{version}/instances", Access.DEPLOY, Takes.JSON, this::count),
                Endpoint.get(
                        "/api/tokens",
                        Access.ADMIN,
                        call -> Reply.json(
                                database.read(tables -> tables.tokens().all()))),
                Endpoint.of("POST", "/api/tokens", Access.ADMIN, Takes.JSON, this::issueToken),
                delete("/api/tokens/{token}", call -> as(call).revokeToken(call.path("token"))),
                Endpoint.get(
                        "/api/audit",
                        Access.ADMIN,
                        call -> Reply.json(
                                database.read(tables -> tables.audit().list(call.page())))));
    }

    private Reply setMode(Call call) {
        as(call).setMode(call.environment(), call.json("mode").path("mode").asText(""));
        return Reply.json(database.read(tables -> tables.environments().find(call.environment()))
                .orElseThrow());
    }

    private Reply waive(Call call) {
        JsonNode json = call.json("fingerprint", "rule", "owner", "reason", "expires");
        return Reply.json(as(call).waive(
                                call.environment(), field -> json.path(field).asText("")))
                .withStatus(201);
    }

    private Reply count(Call call) {
        long running =
                Call.number("running", call.json("running").path("running").asText(""));
        as(call).setInstances(call.environment(), call.deployment(), call.pathNumber("version"), running);
        return Reply.done();
    }

    private Reply issueToken(Call call) {
        JsonNode json = call.json("name", "role", "environments", "party");
        Principal principal = new Principal(
                json.path("name").asText(""),
                Stream.of(Principal.Role.values())
                        .filter(role -> role.toString().equals(json.path("role").asText()))
                        .findFirst()
                        .orElseThrow(() -> Refusal.unusable("the role must be admin, deployer, observer or partner")),
                json.path("environments").valueStream().map(JsonNode::asText).toList(),
                json.path("party").asText(""));
        String token = as(call).issueToken(principal);
        return Reply.json(Json.read(Json.write(principal)).put("token", token)).withStatus(201);
    }

    private static Endpoint delete(String path, Consumer<Call> action) {
        return Endpoint.of("DELETE", path, Access.ADMIN, Takes.NOTHING, call -> {
            action.accept(call);
            return Reply.done();
        });
    }

    private Administration as(Call call) {
        return new Administration(database, call.principal().name());
    }
}
