package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;

/** The model of one organization's report. It holds that organization's own exchanges, and nothing else. */
final class PartnerPage {
    private final String organization;
    private final Result result;
    private final List<Involvement> involvements;
    private final PartnerCards cards;
    private final Roster roster;

    PartnerPage(String organization, Result result, List<Involvement> involvements, Roster roster) {
        this.organization = organization;
        this.result = result;
        this.involvements = involvements;
        this.roster = roster;
        cards = new PartnerCards(organization, roster);
    }

    private List<Finding> findings(Predicate<Involvement> wanted) {
        return involvements.stream().filter(wanted).map(one -> one.finding).toList();
    }

    Model.Heading heading() {
        List<Finding> counting = findings(Involvement::counts);
        Verdict verdict = Verdict.of(counting, result.unfinished().isEmpty());
        String summary =
                switch (verdict) {
                    case PASS ->
                        "No fault " + (counting.size() < involvements.size() ? "that counts " : "")
                                + "was found in your exchanges.";
                    case ANNOTATE, BLOCK -> "Your exchanges have " + Grades.tally(counting) + ".";
                    case INCONCLUSIVE, ERROR ->
                        "The check did not finish, so this report is no proof that all is well.";
                };
        if (result.verdict() == Verdict.BLOCK && verdict != Verdict.BLOCK) {
            summary += " The deployment as a whole is blocked, for reasons that do not lie in your exchanges.";
        }
        Map<String, List<Finding>> byActor = new LinkedHashMap<>(Map.of(organization, new ArrayList<>()));
        for (Involvement involvement : involvements) {
            for (String actor : involvement.needsAction() ? cards.actors(involvement) : List.<String>of()) {
                byActor.computeIfAbsent(actor, key -> new ArrayList<>()).add(involvement.finding);
            }
        }
        List<String> actions = new ArrayList<>();
        byActor.forEach((actor, findings) -> actions.add(
                findings.isEmpty()
                        ? "You need not act."
                        : Actions.sentence(actor.equals(organization) ? "You" : actor, findings)));
        return new Model.Heading(
                PlainText.of(organization),
                Grades.of(verdict),
                summary,
                actions,
                Grades.of(findings(any -> true), result));
    }

    List<Model.Card> cards() {
        return cards.of(involvements);
    }

    /** The changes that it feels, and those that its own processes make. */
    List<Model.Difference> differences(List<Change> changes) {
        return changes.stream()
                .filter(change -> !change.partner().isEmpty()
                        && (roster.organizationOf(change.partner(), change.process())
                                        .equals(organization)
                                || roster.organizationOf(change.process()).equals(organization)))
                .map(change -> Grades.of(change, change.sentence()))
                .toList();
    }

    /** The reasons themselves name files and other parties. */
    List<String> unchecked() {
        return result.unfinished().isEmpty()
                ? List.of()
                : List.of("Part of the check did not finish. The owner of the deployment has the reasons.");
    }
}
