package org.choreogate.routes.pages;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.api.RegistryApi;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Call;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Decisions;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Page;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Versions;

/** The pages that show the registry. */
public record Pages(Database database) {
    static final String ENVIRONMENT = "/environments/{environment}";

    private static final int RECENT = 15;
    private static final int LISTED = 200;
    private static final int VERSIONS = 50;

    public List<Endpoint> endpoints() {
        return List.of(
                page("/", Access.KNOWN, "environments", Pages::environments),
                page(ENVIRONMENT, Access.READ, "environment", Pages::environment),
                page(ENVIRONMENT + "/deployments/{name}", Access.READ, "deployment", Pages::deployment),
                page(
                        ENVIRONMENT + "/decisions",
                        Access.READ,
                        "decisions",
                        (call, tables, view) -> view.with(
                                "decisions",
                                tables.decisions(call.environment()).list(call.page()))),
                page(
                        ENVIRONMENT + "/decisions/{decision}",
                        Access.READ,
                        "decision",
                        (call, tables, view) -> view.with(
                                "decision",
                                View.illustrated(Json.read(
                                        RegistryApi.decision(call, tables).json())))),
                page(
                        ENVIRONMENT + "/violations",
                        Access.READ,
                        "violations",
                        (call, tables, view) -> view.with(
                                "violations",
                                RegistryApi.violations(call, tables).stream()
                                        .map(View::illustrated)
                                        .toList())),
                page(
                        "/audit",
                        Access.ADMIN,
                        "audit",
                        (call, tables, view) ->
                                view.with("entries", tables.audit().list(call.page()))));
    }

    private static View environments(Call call, Tables tables, View view) {
        return view.with("environments", RegistryApi.environments(call, tables));
    }

    private static View environment(Call call, Tables tables, View view) {
        String name = call.environment();
        String sought = call.query("find").orElse("").strip();
        Versions versions = tables.versions(name);
        List<Versions.Entry> found = versions.liveEntries(sought, LISTED);
        return view.with(
                        "settings",
                        tables.environments().find(name).orElseThrow(() -> Refusal.missing("environment " + name)))
                .with("find", sought)
                .with("deployments", found)
                .with("unlisted", versions.countLive(sought) - found.size())
                .with("map", PartnerMap.of(tables.pairings(name), Optional.empty()))
                .with("decisions", tables.decisions(name).list(Page.newest(RECENT)))
                .with("waivers", tables.waivers(name).all())
                .with("today", LocalDate.now(ZoneOffset.UTC))
                .with("deliveries", tables.outbox().stuck(name));
    }

    private static View deployment(Call call, Tables tables, View view) {
        long below = call.query("below").map(text -> Call.number("below", text)).orElse(Long.MAX_VALUE);
        List<Versions.Entry> history = RegistryApi.history(call, tables, new Page(below, VERSIONS));
        Decisions decisions = tables.decisions(call.environment());
        String latest = decisions.text(history.get(0).decision()).orElseThrow().json();
        return view.with("name", call.deployment())
                .with("history", history)
                .with("decision", View.illustrated(Json.read(latest)))
                .with("decisions", decisions.about(call.deployment(), call.page()))
                .with("map", PartnerMap.of(tables.pairings(call.environment()), Optional.of(call.deployment())));
    }

    private interface Filler {
        View fill(Call call, Tables tables, View view);
    }

    private Endpoint page(String path, Access access, String template, Filler filler) {
        return Endpoint.get(path, access, call -> {
            View view = new View(template, call.visitor())
                    .with("pageSize", call.page().limit());
            if (path.startsWith(ENVIRONMENT)) {
                view.with("environment", call.environment());
            }
            return database.read(tables -> filler.fill(call, tables, view)).reply();
        });
    }
}
