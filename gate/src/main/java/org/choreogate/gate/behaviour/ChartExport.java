package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Identifiers;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.rules.Severity;
import org.choreogate.translator.Translator;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.deployed.Draft;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.text.PlantUmlWriter;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Entries;

/**
 * A draft of a deployment's choreography with its adaptations, in PlantUML. Charts that it already has play no part.
 *
 * @param unfinished what the draft lacks, one sentence for each reason
 */
public record ChartExport(String text, List<String> unfinished) {
    /** Throws {@code LimitReached} if time or memory runs out. */
    public static ChartExport of(Deployment written, boolean failures, Limits limits) throws UnusableInputException {
        Deployment deployment = Weaving.of(written).map(Weaving::woven).orElse(written);
        Translator translator = new Translator(
                deployment,
                failures,
                new Translator(deployment, failures, Set.of()).actions().keySet());
        Set<String> processes =
                deployment.processes().stream().map(Object::toString).collect(Collectors.toSet());
        PlantUmlWriter writer = new PlantUmlWriter();
        List<String> unfinished = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Entries entries : translator.conversations()) {
            ConversationCheck.Summary summary = new ConversationCheck(
                            translator, entries, UserRules.none(), deployment.diagnostics(), Map.of(), limits)
                    .run();
            String conversation = "the conversation of " + entries.name();
            if (!summary.unfinished().isEmpty()) {
                unfinished.addAll(summary.unfinished());
                continue;
            } else if (summary.findings().stream().anyMatch(finding -> finding.severity() == Severity.ERROR)) {
                unfinished.add(conversation + " has errors, which check shows, so it is left out");
                continue;
            }
            Composed model =
                    new Composed(translator.translate(entries, summary.bounds().orElseThrow()));
            Map<String, Message> messages = messagesOf(model);
            Observed observed = Observed.of(model, messages, new Alphabet(messages.values()), limits);
            Lts runs = observed.runs(limits);
            if (runs.states() > Draft.MOST_STATES) {
                unfinished.add(conversation + " has too many orders of its messages to draw, so it is left out");
                continue;
            } else if (IntStream.range(0, observed.automaton().states()).anyMatch(observed::overflows)) {
                unfinished.add(conversation + " can pile up messages or instances, and is drawn up to a bound");
            }
            String name = Identifiers.plain(entries.name());
            while (!names.add(name)) {
                name += "_";
            }
            Set<String> open = new HashSet<>(observed.alphabet().parties());
            open.removeAll(processes);
            new Draft(runs, observed.alphabet(), limits).write(name, open, writer);
        }
        return new ChartExport(writer.toString(), unfinished);
    }

    /** A chart cannot show a process that calls itself. */
    private static Map<String, Message> messagesOf(Composed model) {
        Map<String, Message> messages = new LinkedHashMap<>();
        for (String label : model.conversation().labels(Meaning.Sent.class::isInstance)) {
            for (Meaning.Sent sent : model.meanings(List.of(label), Meaning.Sent.class)) {
                if (!sent.from().equals(sent.to())) {
                    messages.put(
                            label,
                            new Message(sent.from(), sent.to(), sent.operation(), sent.kind() != Meaning.Kind.REQUEST));
                }
            }
        }
        return messages;
    }
}
