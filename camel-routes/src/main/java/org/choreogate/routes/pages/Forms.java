package org.choreogate.routes.pages;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.choreogate.routes.admission.Administration;
import org.choreogate.routes.admission.Change;
import org.choreogate.routes.admission.Names;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.api.ChangeApi;
import org.choreogate.routes.api.RegistryApi;
import org.choreogate.routes.flow.AdmissionRoute;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Call;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Endpoint.Takes;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.http.Visitor;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Json;

/** The pages that do something: logging in and out, uploading, and waiving. */
public record Forms(Database database, AdmissionRoute admission) {
    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of("POST", "/login", Access.PUBLIC, Takes.FORM, this::logIn),
                Endpoint.of("POST", "/logout", Access.KNOWN, Takes.FORM, this::logOut),
                Endpoint.get("/upload", Access.DEPLOY, call -> new View("upload", call.visitor())
                        .with("chosen", call.query("environment").orElse(""))
                        .with("environments", database.read(tables -> RegistryApi.environments(call, tables)))
                        .reply()),
                new Endpoint("POST", "/upload", Access.DEPLOY, Takes.FORM_WITH_ARCHIVES, this::change),
                Endpoint.of("POST", Pages.ENVIRONMENT + "/waivers", Access.ADMIN, Takes.FORM, this::waive));
    }

    /** Whoever is not logged in gets the form for that, in place of the page. */
    public static Reply refusal(Visitor visitor, RoutingContext context, Refusal refusal) {
        if (refusal.status() != 401) {
            return new View("error", visitor)
                    .with("reason", String.valueOf(refusal.getMessage()))
                    .reply()
                    .withStatus(refusal.status());
        }
        boolean isPage = context.request().method().equals(HttpMethod.GET);
        return login(visitor, context, isPage ? context.normalizedPath() : "/", false);
    }

    private static Reply login(Visitor visitor, RoutingContext context, String next, boolean failed) {
        return new View("login", visitor)
                .with("next", next)
                .with("failed", failed)
                .reply()
                .withStatus(401)
                .with("Set-Cookie", Visitor.cookie(visitor.secret(), context.request()));
    }

    private Reply logIn(Call call) {
        String next = call.field("next").matches("(/[\\w.%-]+)+") ? call.field("next") : "/";
        return database.read(tables -> tables.tokens().byToken(call.field("token")))
                .map(principal -> database.write(tables -> tables.tokens().logIn(principal)))
                .map(secret -> Reply.seeOther(next)
                        .with(
                                "Set-Cookie",
                                Visitor.cookie(secret, call.context().request())))
                .orElseGet(() -> login(call.visitor(), call.context(), next, true));
    }

    private Reply logOut(Call call) {
        database.update(tables -> tables.tokens().logOut(call.visitor().secret()));
        return Reply.seeOther("/");
    }

    private CompletionStage<Reply> change(Call call) {
        String name = call.field("name");
        if (!name.isEmpty() && call.parts().size() > 1) {
            throw Refusal.unusable("several archives are named after their files, so leave the name empty");
        }
        Change change = ChangeApi.change(
                call.principal(),
                call.field("environment"),
                ChangeApi.release(call, part -> name.isEmpty() ? Names.ofFile(part.fileName()) : name),
                !call.field("dry-run").isEmpty(),
                Optional.of(call.field("override")).filter(reason -> !reason.isEmpty()));
        return admission.submit(change).thenApply(decision -> decision.id()
                .map(id -> Reply.seeOther("/environments/" + change.environment() + "/decisions/" + id))
                .orElseGet(() -> new View("decision", call.visitor())
                        .with("environment", change.environment())
                        .with(
                                "decision",
                                View.illustrated(Json.read(decision.text().json())))
                        .reply()));
    }

    private Reply waive(Call call) {
        new Administration(database, call.principal().name()).waive(call.environment(), call::field);
        return Reply.seeOther("/environments/" + call.environment() + "#waivers");
    }
}
