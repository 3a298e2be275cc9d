package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.rules.Severity;
import org.choreogate.gate.scenario.Agreement;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.Translator;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.deployed.Binding;
import org.choreogate.translator.chart.deployed.Players;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.plan.Entries;

/** The charts beside a deployment as rules for its conversations. A deployment without any never loads this. */
final class ChartRules {
    private final List<Finding> findings;
    private final Set<String> labels = new LinkedHashSet<>();
    private final List<SafetyRule> negatives = new ArrayList<>();
    private final Map<String, String> proscribed = new HashMap<>();
    private final Optional<ChoreographyRule> choreography;
    private final Optional<Players> players;

    ChartRules(Deployment deployment, Limits limits) throws UnusableInputException {
        Agreement agreement = Agreement.read(deployment, limits);
        Binding binding = agreement.binding();
        findings = agreement.findings();
        labels.addAll(binding.alphabet().labels());
        agreement.constraints().forEach((negative, constraint) -> {
            negatives.add(
                    new SafetyRule(constraint, negative.position(), Optional.of(story -> violation(negative, story))));
            proscribed.put(
                    negative.name(),
                    binding.alphabet()
                            .labels()
                            .get(binding.alphabet()
                                    .numberOf(negative.proscribed().message())));
        });
        choreography = agreement
                .scenarios()
                .filter(scenarios ->
                        !Alphabet.messagesOf(scenarios.charts().positives()).isEmpty())
                .map(ChoreographyRule::new);
        players = agreement
                .scenarios()
                .filter(scenarios -> !binding.played().isEmpty())
                .map(scenarios -> new Players(binding, scenarios));
    }

    private static Finding violation(Chart.Negative negative, Story story) {
        Message message = negative.proscribed().message();
        return story.finding(
                "negative-scenario",
                message + " can be sent where the negative scenario " + negative.name() + " forbids it",
                negative.proscribed().position(),
                negative.name(),
                List.of(message.from(), message.to()));
    }

    Set<String> labels() {
        return labels;
    }

    Translator withPlayers(Translator translator) {
        return players.map(translator::with).orElse(translator);
    }

    List<UserRules.Rule> about(Conversation conversation) {
        List<UserRules.Rule> rules = new ArrayList<>();
        if (!conversation.entries().alone()) {
            Set<String> own = conversation.labelsFor(labels).values().stream()
                    .flatMap(List::stream)
                    .collect(Collectors.toSet());
            negatives.stream()
                    .filter(rule -> own.contains(proscribed.get(rule.name())))
                    .forEach(rules::add);
            choreography
                    .filter(rule -> !Collections.disjoint(own, rule.labels()))
                    .ifPresent(rules::add);
        }
        return rules;
    }

    /** @param conversations all that the deployment has, checked or not */
    List<Finding> conclude(List<ConversationCheck.Summary> summaries, List<Entries> conversations, Limits limits) {
        List<ConversationCheck.Summary> checked =
                summaries.stream().filter(summary -> !summary.entries().alone()).toList();
        boolean isSound = checked.size() == conversations.size()
                && checked.stream().allMatch(summary -> summary.unfinished().isEmpty())
                && checked.stream()
                        .flatMap(summary -> summary.findings().stream())
                        .noneMatch(finding -> finding.severity() == Severity.ERROR
                                && !finding.rule().matches("unspecified-behaviour|negative-scenario|.*-violation"));
        List<Finding> all = new ArrayList<>(findings);
        choreography.ifPresent(rule -> all.addAll(rule.conclude(isSound, limits)));
        return all;
    }
}
