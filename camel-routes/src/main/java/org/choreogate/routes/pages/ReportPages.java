package org.choreogate.routes.pages;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.page.Reports;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.routes.admission.Checks;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Call;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Page;
import org.choreogate.routes.store.Version;
import org.choreogate.routes.store.Violations;

/** The reports for partner organizations, on all that is live in an environment and on its observed traffic. */
public final class ReportPages {
    private static final int VIOLATIONS = 1_000;

    private record Checked(long revision, Reports reports) {}

    private final Database database;
    private final Path work;
    private final Checks checks;
    private final Predicate<String> isObserved;

    /** A whole environment is checked again only when it has changed. */
    private final Map<String, SoftReference<Checked>> latest = new ConcurrentHashMap<>();

    /** @param checks a pool of its own, so that readers never hold up a change */
    public ReportPages(Database database, Path work, Checks checks, Predicate<String> isObserved) {
        this.database = database;
        this.work = work;
        this.checks = checks;
        this.isObserved = isObserved;
    }

    public List<Endpoint> endpoints() {
        return List.of(new Endpoint(
                "GET", Pages.ENVIRONMENT + "/reports/{party}", Access.REPORT, Endpoint.Takes.NOTHING, this::report));
    }

    /** Why a report cannot be made may name others' files, so a partner is not told. */
    private CompletionStage<Reply> report(Call call) {
        String environment = call.environment();
        String party = call.path("party");
        boolean seesAll = Access.READ.allows(call.principal());
        Function<String, Refusal> failure =
                why -> new Refusal(503, "the report cannot be made" + (seesAll ? ": " + why : " now"));
        return checks.submit(() -> checks.limited(
                environment,
                limits -> {
                    try {
                        Reports reports = check(environment, limits).reports.withTraffic(traffic(environment));
                        return Reply.of(200, Reply.HTML, page(reports, party, seesAll));
                    } catch (UnusableInputException e) {
                        throw failure.apply(String.valueOf(e.getMessage()));
                    }
                },
                result -> {
                    throw failure.apply(String.join("; ", result.unfinished()));
                }));
    }

    /** The owner's index links to the others by their file names. */
    private static String page(Reports reports, String party, boolean seesAll) {
        if (seesAll && party.equals("index.html")) {
            return reports.index();
        }
        return reports.organizations().stream()
                .filter(name ->
                        name.equals(party) || (seesAll && reports.fileOf(name).equals(party)))
                .findFirst()
                .map(reports::of)
                .orElseThrow(() -> Refusal.missing("report for " + party));
    }

    private Checked check(String environment, Limits limits) throws UnusableInputException {
        long revision = database.read(tables -> tables.environments().revision(environment));
        Checked known = Optional.ofNullable(latest.get(environment))
                .map(SoftReference::get)
                .orElse(null);
        if (known != null && known.revision == revision) {
            return known;
        }
        List<Version> live =
                database.read(tables -> tables.versions(environment).live());
        if (live.isEmpty()) {
            throw Refusal.missing("report, since nothing is live in " + environment);
        }
        try (Workspace workspace = new Workspace(database, work)) {
            Deployment deployment = Importer.read(workspace.archives(live));
            Result result = Gate.check(environment, deployment, any -> true, false, limits);
            // Later readers share the protocols, so this reader's deadline must not cut them short.
            Checked checked =
                    new Checked(revision, new Reports(deployment, result, false, Optional.empty(), checks.untimed()));
            latest.put(environment, new SoftReference<>(checked));
            return checked;
        }
    }

    private Optional<List<Finding>> traffic(String environment) {
        List<Violations.Entry> seen =
                database.read(tables -> tables.violations(environment).list(Page.newest(VIOLATIONS)));
        return seen.isEmpty() && !isObserved.test(environment)
                ? Optional.empty()
                : Optional.of(seen.stream().map(ReportPages::finding).toList());
    }

    private static Finding finding(Violations.Entry entry) {
        JsonNode violation = Json.read(entry.json());
        return new Finding(
                        violation.path("rule").asText(),
                        violation.path("time").asText() + ": "
                                + violation.path("message").asText(),
                        new Position("violation", (int) entry.id(), 1),
                        String.valueOf(entry.id()),
                        View.parties(violation))
                .withTrace(View.trace(violation));
    }
}
