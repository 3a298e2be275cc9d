package org.choreogate.routes.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.choreogate.routes.admission.Change;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.flow.AdmissionRoute;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Body;
import org.choreogate.routes.http.Call;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Endpoint.Takes;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.store.Decisions;
import org.choreogate.routes.store.Principal;

/** The requests that change what is live. */
public record ChangeApi(AdmissionRoute admission) {
    static final String ENVIRONMENT = "/api/environments/{environment}";
    static final String DEPLOYMENT = ENVIRONMENT + "/deployments/{name}";

    public List<Endpoint> endpoints() {
        return List.of(
                endpoint(
                        "PUT",
                        DEPLOYMENT,
                        Takes.ARCHIVE,
                        call -> List.of(new Change.Deploy(
                                call.deployment(), call.parts().get(0).file()))),
                endpoint("DELETE", DEPLOYMENT, Takes.NOTHING, call -> List.of(new Change.Retire(call.deployment()))),
                endpoint(
                        "POST",
                        DEPLOYMENT + "/versions/{version}/rollback",
                        Takes.NOTHING,
                        call -> List.of(new Change.Restore(call.deployment(), call.pathNumber("version")))),
                endpoint("POST", ENVIRONMENT + "/releases", Takes.FORM_WITH_ARCHIVES, call -> {
                    call.allowOnlyFields("retire", "rollback");
                    return release(call, Body.Part::field);
                }));
    }

    /** What a form asks for: its files, and its fields {@code retire=NAME} and {@code rollback=NAME:VERSION}. */
    public static List<Change.Item> release(Call call, Function<Body.Part, String> name) {
        List<Change.Item> items = new ArrayList<>();
        call.parts().forEach(part -> items.add(new Change.Deploy(name.apply(part), part.file())));
        call.fields("retire").forEach(retired -> items.add(new Change.Retire(retired)));
        for (String rollback : call.fields("rollback")) {
            String[] parts = rollback.split(":", 2);
            if (parts.length < 2) {
                throw Refusal.unusable("a rollback is written NAME:VERSION, not \"" + rollback + "\"");
            }
            items.add(new Change.Restore(parts[0], Call.number("the version", parts[1])));
        }
        return items;
    }

    /** The change, if the caller may ask for it. */
    public static Change change(
            Principal caller, String environment, List<Change.Item> items, boolean dryRun, Optional<String> override) {
        if (!caller.mayUse(environment)) {
            throw new Refusal(403, "the token " + caller.name() + " may not deploy to " + environment);
        }
        if (override.isPresent() && !Access.ADMIN.allows(caller)) {
            throw new Refusal(403, "only an admin may override the gate");
        }
        return new Change(environment, items, caller.name(), dryRun, override);
    }

    private Endpoint endpoint(String method, String path, Takes takes, Function<Call, List<Change.Item>> items) {
        return new Endpoint(method, path, Access.DEPLOY, takes, call -> {
            call.allowOnly("dry-run", "override");
            Change change = change(
                    call.principal(),
                    call.environment(),
                    items.apply(call),
                    call.flag("dry-run"),
                    call.query("override"));
            int success = change.dryRun() || method.equals("DELETE") ? 200 : 201;
            return admission.submit(change).thenApply(decision -> {
                Reply reply = text(call, decision.text())
                        .withStatus(decision.admitted() ? success : 409)
                        .with(Reply.VERDICT, decision.verdict().label());
                return decision.id()
                        .map(id -> reply.with(
                                "Location", "/api/environments/" + change.environment() + "/decisions/" + id))
                        .orElse(reply);
            });
        });
    }

    static Reply text(Call call, Decisions.Text text) {
        return call.wantsText()
                ? Reply.of(200, Reply.TEXT, text.report())
                : Reply.of(200, Reply.JSON, text.json() + "\n");
    }
}
