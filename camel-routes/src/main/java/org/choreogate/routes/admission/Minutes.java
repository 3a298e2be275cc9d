package org.choreogate.routes.admission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.choreogate.gate.report.JsonReport;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.report.TextReport;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.rules.Severity;
import org.choreogate.routes.store.Decisions;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Version;

/**
 * Puts a decision into words and into JSON.
 *
 * @param deeds what happens, or would have, to each deployment
 */
record Minutes(Change change, List<Deed> deeds, List<Cast> casts, List<Finding> inherited, Ruling ruling) {
    private static final int NAMED_PARTNERS = 8;

    /**
     * @param version the one that is made or retired
     * @param digest of the archive, or empty for a retirement
     */
    record Deed(Change.Item item, int version, String digest) {
        String action() {
            return item instanceof Change.Deploy ? "deploy" : item instanceof Change.Restore ? "rollback" : "retire";
        }
    }

    String summary() {
        return deeds.stream().map(this::describe).collect(Collectors.joining(", "));
    }

    private String describe(Deed deed) {
        String name = deed.item().name();
        String version = ruling.admits() ? " as version " + deed.version() : "";
        if (deed.item() instanceof Change.Restore restore) {
            return "restore version " + restore.version() + " of " + name + version;
        }
        return deed.item() instanceof Change.Retire ? "retire " + name : "deploy " + name + version;
    }

    Decision decision(Optional<Long> id) {
        return new Decision(
                id, ruling.result().verdict(), ruling.admits(), new Decisions.Text(json(id).toString(), report()));
    }

    private List<Version> partners() {
        return casts.stream()
                .flatMap(cast -> cast.members().values().stream()
                        .filter(version -> !cast.changes(version.name(), change.names())))
                .distinct()
                .toList();
    }

    /** The result as {@code check} prints it, with more fields. */
    private ObjectNode json(Optional<Long> id) {
        ObjectNode json = Json.read(JsonReport.of(ruling.result()))
                .put("environment", change.environment())
                .put("summary", summary())
                .put("admitted", ruling.admits())
                .put("admission", ruling.ground().label())
                .put("dryRun", change.dryRun())
                .put("actor", change.actor())
                .put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        id.ifPresent(number -> json.put("decision", number));
        change.override().ifPresent(reason -> json.put("override", reason));
        ArrayNode changes = json.putArray("changes");
        for (Deed deed : deeds) {
            ObjectNode entry =
                    changes.addObject().put("name", deed.item().name()).put("action", deed.action());
            if (ruling.admits()) {
                entry.put("version", deed.version());
            }
            if (!deed.digest().isEmpty()) {
                entry.put("digest", deed.digest());
            }
            if (deeds.size() == 1) {
                json.setAll(entry);
            }
        }
        ArrayNode partners = json.putArray("partners");
        partners()
                .forEach(version ->
                        partners.addObject().put("name", version.name()).put("version", version.version()));
        json.set("inherited", findings(inherited));
        JsonNode waived =
                findings(ruling.waived().stream().map(Ruling.Waived::finding).toList());
        for (int i = 0; i < waived.size(); i++) {
            waived.get(i)
                    .withObjectProperty("waiver")
                    .setAll(Json.read(Json.write(ruling.waived().get(i).waiver())));
        }
        return json.set("waived", waived);
    }

    private static JsonNode findings(List<Finding> findings) {
        return Json.read(JsonReport.of(Result.ofDeployment("", findings, List.of(), List.of(), Stats.NONE)))
                .get("findings");
    }

    private String report() {
        List<String> lines = new ArrayList<>();
        List<Version> partners = partners();
        if (!partners.isEmpty()) {
            lines.add("Checked with "
                    + partners.stream()
                            .limit(NAMED_PARTNERS)
                            .map(version -> version.name() + " version " + version.version())
                            .collect(Collectors.joining(", "))
                    + (partners.size() > NAMED_PARTNERS
                            ? " and " + (partners.size() - NAMED_PARTNERS) + " more."
                            : "."));
        }
        for (Ruling.Waived waived : ruling.waived()) {
            lines.add("Waived by " + waived.waiver().owner() + " until "
                    + waived.waiver().expires() + ": " + brief(waived.finding()));
        }
        inherited.forEach(finding -> lines.add("There before, and not counted: " + brief(finding)));
        ruling.result().findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .forEach(finding -> lines.add("Fingerprint " + finding.fingerprint() + ": " + brief(finding)));
        lines.add(outcome() + ": " + summary());
        return TextReport.of(ruling.result(), false)
                + lines.stream().map(line -> PlainText.of(line) + "\n").collect(Collectors.joining());
    }

    private String outcome() {
        String done = ruling.admits() ? "Admitted" : "Refused";
        return (change.dryRun() ? "Would be " + done.toLowerCase(Locale.ROOT) : done) + " in " + change.environment()
                + switch (ruling.ground()) {
                    case ANNOTATE_ONLY -> ", which only annotates";
                    case OVERRIDE -> " by an emergency override";
                    case WAIVED -> " under a waiver";
                    case CLEAR, REFUSED -> "";
                };
    }

    private static String brief(Finding finding) {
        return finding.rule() + " at " + finding.position();
    }
}
