package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.rules.RuleText;
import org.choreogate.gate.rules.RuleTexts;

/**
 * Words findings for one organization. It reads a finding's rule, severity, stakes and trace, and never its message,
 * place or decisions, which speak of the inside of processes and of other partners.
 */
final class PartnerCards {
    static final String OWNER = "the owner of the deployment";

    private final String organization;
    private final Roster roster;

    PartnerCards(String organization, Roster roster) {
        this.organization = organization;
        this.roster = roster;
    }

    /** Findings that read the same are shown once. */
    List<Model.Card> of(List<Involvement> involvements) {
        Map<List<Object>, Model.Card> cards = new LinkedHashMap<>();
        for (Involvement involvement : involvements) {
            Model.Card card = card(involvement);
            cards.putIfAbsent(List.of(card.rule(), card.sentences(), card.diagram(), card.excuse()), card);
        }
        return List.copyOf(cards.values());
    }

    private Model.Card card(Involvement involvement) {
        Finding finding = involvement.finding;
        RuleText rule = RuleTexts.named(finding.rule()).orElseThrow().unmarked();
        List<Stake> stakes = involvement.stakesOf(organization);
        List<String> sentences = new ArrayList<>(sentences(finding.rule(), stakes));
        boolean isCause = stakes.isEmpty()
                || stakes.stream().anyMatch(Stake::isCause)
                || involvement.actingOrganizations().contains(organization);
        if (sentences.isEmpty() || involvement.isObserved()) {
            sentences.add(rule.meaning());
        }
        if (!isCause && !involvement.isObserved()) {
            sentences.add("The cause lies outside your own exchanges.");
        }
        if (!finding.assumes().isEmpty()) {
            sentences.add("This run assumes that certain conditions inside a process can go either way.");
        }
        List<Step> trace = involvement.traceOf(organization);
        List<String> own = trace.stream()
                .flatMap(step -> Stream.of(List.of(step.from(), step.to()), List.of(step.to(), step.from())))
                .filter(pair -> roster.organizationOf(pair.get(0), pair.get(1)).equals(organization))
                .map(pair -> pair.get(0))
                .toList();
        return new Model.Card(
                finding.rule(),
                finding.severity().label(),
                rule.summary(),
                "",
                sentences.stream().map(PlainText::of).toList(),
                Diagrams.of(trace, stakes, finding.rule(), own),
                Map.of(),
                Grades.list(actors(involvement)),
                isCause ? Account.fix(rule, stakes) : "Nothing on your side. Give the owner the reference below.",
                finding.fingerprint(),
                involvement.counts() ? "" : "accepted by the owner for now");
    }

    /** Another organization is named only if the finding is about an exchange with it. */
    List<String> actors(Involvement involvement) {
        Set<String> met = new HashSet<>(Set.of(organization));
        involvement
                .stakesOf(organization)
                .forEach(stake -> met.addAll(involvement.sides(stake.party(), stake.partner())));
        involvement.traceOf(organization).forEach(step -> met.addAll(involvement.sides(step.from(), step.to())));
        List<String> named =
                involvement.actingOrganizations().stream().filter(met::contains).toList();
        return named.isEmpty() ? List.of(OWNER) : named;
    }

    private static List<String> sentences(String rule, List<Stake> stakes) {
        Map<List<Object>, List<Stake>> alike = new LinkedHashMap<>();
        for (Stake stake : stakes) {
            alike.computeIfAbsent(
                            List.of(stake.party(), stake.partner(), stake.isReply(), stake.detail()),
                            key -> new ArrayList<>())
                    .add(stake);
        }
        return alike.values().stream()
                .limit(12)
                .map(group -> Account.of(rule, together(group)).sentence() + ".")
                .toList();
    }

    /** One stake for several that differ in their operations. */
    private static Stake together(List<Stake> group) {
        Stake first = group.get(0);
        String operations = group.stream().map(Stake::operation).distinct().collect(Collectors.joining(" or "));
        return new Stake(first.party(), first.partner(), operations, first.isReply(), first.detail(), first.isCause());
    }
}
