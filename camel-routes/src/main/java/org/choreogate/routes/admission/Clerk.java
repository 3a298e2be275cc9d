package org.choreogate.routes.admission;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.choreogate.gate.rules.Severity;
import org.choreogate.routes.store.Decisions;
import org.choreogate.routes.store.Pairings;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Version;
import org.choreogate.routes.store.Versions;

/** Rules on a judged change and, unless it is a dry run, writes down all that follows from it. */
record Clerk(Tables tables, Announcer announcer, Change change, Map<String, Upload> uploads) {
    /** The environment must be locked, and the casts still be those that were judged. */
    Decision decide(List<Cast> casts, Judgement judgement) {
        Ruling ruling = Ruling.of(tables, change, judgement.result());
        Minutes minutes = new Minutes(
                change, change.items().stream().map(this::deed).toList(), casts, judgement.inherited(), ruling);
        if (change.dryRun()) {
            return minutes.decision(Optional.empty());
        }
        Decisions decisions = tables.decisions(change.environment());
        long id = decisions.add(
                change.names(),
                change.actor(),
                minutes.summary(),
                ruling.result().verdict().label(),
                ruling.ground().label());
        Decision decision = minutes.decision(Optional.of(id));
        decisions.describe(id, decision.text());
        if (ruling.admits()) {
            change.names().forEach(name -> apply(name, id, decision.text().json(), judgement));
            recordPairs(casts.get(0), judgement, id);
            tables.environments().advance(change.environment());
        }
        audit(minutes, id);
        announcer.happened(
                tables, change.environment(), "verdict", decision.text().json());
        return decision;
    }

    private Minutes.Deed deed(Change.Item item) {
        Upload upload = uploads.get(item.name());
        return upload == null
                ? new Minutes.Deed(item, live(item.name()).version(), "")
                : new Minutes.Deed(item, versions().nextNumber(item.name()), upload.digest());
    }

    private void apply(String name, long decision, String json, Judgement judgement) {
        Upload upload = uploads.get(name);
        if (upload == null) {
            Version retired = live(name);
            versions().retire(retired);
            announcer.retired(tables, change.environment(), retired, json);
            return;
        }
        try {
            tables.archives().put(upload.digest(), Files.readAllBytes(upload.file()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Version version = versions().add(name, upload.digest(), decision);
        tables.index(change.environment()).add(version, upload.footprint());
        versions().charge(version, charges(name, judgement));
        announcer.admitted(tables, change.environment(), version, json);
    }

    /** In a joint release, a finding in one member's files is that member's, and any other is everyone's. */
    private Set<String> charges(String name, Judgement judgement) {
        return judgement.result().findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .filter(finding -> {
                    String owner = Names.owner(finding.position().file());
                    return owner.equals(name) || !uploads.containsKey(owner);
                })
                .map(Judgement::key)
                .collect(Collectors.toSet());
    }

    private void recordPairs(Cast cast, Judgement judgement, long decision) {
        Pairings pairings = tables.pairings(change.environment());
        cast.entries().forEach(pairings::forgetCallsOf);
        for (Judgement.Pair pair : judgement.pairs()) {
            pairings.add(new Pairings.Entry(
                    pair.callerDeployment(),
                    pair.caller(),
                    pair.providerDeployment(),
                    pair.provider(),
                    pair.verdict().label(),
                    decision));
        }
    }

    private void audit(Minutes minutes, long id) {
        Ruling ruling = minutes.ruling();
        StringJoiner detail = new StringJoiner("; ")
                .add("decision " + id + ": " + minutes.summary())
                .add("verdict " + ruling.result().verdict().label());
        for (Ruling.Waived waived : ruling.waived()) {
            detail.add(
                    "waived " + waived.finding().rule() + " " + waived.finding().fingerprint());
        }
        change.override().ifPresent(reason -> detail.add("override asked for: " + reason));
        String action =
                switch (ruling.ground()) {
                    case CLEAR, WAIVED -> "admitted";
                    case ANNOTATE_ONLY -> "admitted-annotate-only";
                    case OVERRIDE -> "override";
                    case REFUSED -> "refused";
                };
        tables.audit().add(change.actor(), change.environment(), action, detail.toString());
    }

    private Version live(String name) {
        return versions().live(name).orElseThrow(() -> Refusal.missing("live deployment " + name));
    }

    private Versions versions() {
        return tables.versions(change.environment());
    }
}
