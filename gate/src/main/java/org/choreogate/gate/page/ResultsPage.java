package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.choreogate.gate.Version;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.report.Templates;
import org.choreogate.gate.report.TextReport;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.RuleText;
import org.choreogate.gate.rules.RuleTexts;
import org.choreogate.gate.rules.Severity;

/** Results with all their details, for the owner of the deployment. */
public final class ResultsPage {
    private static final int MOST_ACTORS = 8;

    private ResultsPage() {}

    /** One page for any number of results, made from nothing but them. */
    public static String of(List<Result> results) {
        List<Map<String, Object>> sheets = new ArrayList<>();
        for (Result result : results) {
            sheets.add(
                    sheet(result, finding -> finding.parties().stream().limit(1).toList()));
        }
        return render("Choreogate results", sheets);
    }

    static String render(String title, List<Map<String, Object>> sheets) {
        return Templates.render(
                ResultsPage.class, "report.ftlh", Map.of("title", title, "sheets", sheets, "version", Version.text()));
    }

    /** @param actors who must act on a finding */
    static Map<String, Object> sheet(Result result, Function<Finding, List<String>> actors) {
        List<Model.Card> cards = new ArrayList<>();
        result.findings().forEach(finding -> cards.add(card(finding, actors.apply(finding), "")));
        result.excused()
                .forEach(excused ->
                        cards.add(card(excused.finding(), actors.apply(excused.finding()), excused.justification())));
        Map<String, Object> sheet = new HashMap<>();
        sheet.put("isOwner", true);
        sheet.put("heading", heading(result, actors));
        sheet.put("cards", cards);
        sheet.put("unchecked", result.unfinished().stream().map(PlainText::of).toList());
        result.changes()
                .ifPresent(changes -> sheet.put(
                        "differences",
                        changes.stream()
                                .map(change -> Grades.of(change, change.sentence()))
                                .toList()));
        return sheet;
    }

    private static Model.Heading heading(Result result, Function<Finding, List<String>> actors) {
        Map<String, List<Finding>> byActor = new LinkedHashMap<>();
        for (Finding finding : result.findings()) {
            List<String> named = finding.severity() == Severity.NOTE ? List.of() : orOwner(actors.apply(finding));
            named.forEach(actor ->
                    byActor.computeIfAbsent(actor, key -> new ArrayList<>()).add(finding));
        }
        List<String> actions = new ArrayList<>();
        byActor.entrySet().stream()
                .limit(MOST_ACTORS)
                .forEach(entry -> actions.add(Actions.sentence(entry.getKey(), entry.getValue())));
        if (byActor.size() > MOST_ACTORS) {
            actions.add("The findings name " + PlainText.count(byActor.size() - MOST_ACTORS, "other") + ".");
        }
        if (!result.unfinished().isEmpty() || result.error().isPresent()) {
            actions.add("The owner of the deployment must let the check finish.");
        }
        List<Finding> all = new ArrayList<>(result.findings());
        result.excused().forEach(excused -> all.add(excused.finding()));
        return new Model.Heading(
                PlainText.of(result.title()),
                Grades.of(result.verdict()),
                PlainText.of(result.error().orElseGet(() -> TextReport.figures(result) + ".")),
                actions.isEmpty() ? List.of("Nobody needs to act.") : actions,
                result.error().isPresent() || result.target().isPresent() ? List.of() : Grades.of(all, result));
    }

    private static List<String> orOwner(List<String> actors) {
        return actors.isEmpty() ? List.of(PartnerCards.OWNER) : actors;
    }

    static Model.Card card(Finding finding, List<String> actors, String excuse) {
        RuleText rule = RuleTexts.named(finding.rule()).orElseThrow().unmarked();
        Map<String, List<String>> remarks = new LinkedHashMap<>();
        remarks.put("Decisions that led there", texts(finding.decisions()));
        remarks.put("Assumed to go either way", texts(finding.assumes()));
        remarks.values().removeIf(List::isEmpty);
        return new Model.Card(
                finding.rule(),
                finding.severity().label(),
                rule.summary(),
                PlainText.of(finding.position().toString()),
                finding.message().lines().map(PlainText::of).toList(),
                Diagrams.of(finding.trace(), finding.stakes(), finding.rule(), finding.parties()),
                remarks,
                Grades.list(orOwner(actors)),
                Account.fix(rule, finding.stakes()),
                finding.fingerprint(),
                PlainText.of(excuse));
    }

    private static List<String> texts(List<Remark> remarks) {
        return remarks.stream().map(remark -> PlainText.of(remark.toString())).toList();
    }
}
