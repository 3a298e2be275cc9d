package org.choreogate.gate.export;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.connector.Identifiers;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.synthesis.ScenarioFsp;
import org.choreogate.translator.chart.synthesis.Scenarios;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.SourceMap;

/** Makes exhibits of conversations and of charts. */
final class Exhibits {
    private Exhibits() {}

    static Exhibit of(Models.Model model) {
        Conversation conversation = model.conversation();
        return Exhibit.of(
                Identifiers.upper(
                        conversation.entries().outlines().get(0).process().toString()),
                conversation.entries().alone()
                        ? model.name() + " alone, since no conversation starts it"
                        : "The conversation of " + model.name(),
                model.network(),
                conversation.processes(),
                label -> note(label, conversation.map()));
    }

    private static Exhibit.Note note(String label, SourceMap map) {
        List<Meaning> meanings = map.meanings(label);
        return new Exhibit.Note(
                map.publicNames().getOrDefault(label, endings(label)),
                meanings.stream()
                        .map(Exhibits::words)
                        .filter(words -> !words.isEmpty())
                        .collect(Collectors.joining("; ")),
                meanings.stream().anyMatch(Meaning.Overflow.class::isInstance),
                map.marks().timer(label),
                map.marks().isEvent(label));
    }

    private static List<String> endings(String label) {
        return label.equals(Conversation.COMPLETE) || label.equals(Conversation.FINISHED) ? List.of(label) : List.of();
    }

    private static String words(Meaning meaning) {
        if (meaning instanceof Meaning.Sent sent) {
            return new Step(
                            sent.from(),
                            sent.to(),
                            sent.operation(),
                            Step.Kind.valueOf(sent.kind().name()))
                    .sentence();
        } else if (meaning instanceof Meaning.Decided decided && !decided.text().isEmpty()) {
            return decided.process() + " " + decided.text();
        } else if (meaning instanceof Meaning.Alert alert) {
            return alert.problem().name().toLowerCase(Locale.ROOT).replace('_', '-') + " of " + alert.operation();
        } else if (meaning instanceof Meaning.Uncaught uncaught) {
            return "nothing catches " + uncaught.fault().getLocalPart();
        }
        return meaning instanceof Meaning.Overflow ? "the model has no room for more" : "";
    }

    static Exhibit of(Scenarios scenarios, Limits limits) {
        Specification fsp = ScenarioFsp.of(scenarios);
        return Exhibit.of(
                ScenarioFsp.ARCHITECTURE,
                "The parties of the charts together",
                new FspCompiler(fsp, limits).compile(ScenarioFsp.ARCHITECTURE).network(),
                fsp.definitions().stream()
                        .filter(Definition.Primitive.class::isInstance)
                        .map(Definition.Primitive.class::cast)
                        .toList(),
                label -> scenarios.alphabet().read(List.of(label)).stream()
                        .map(message -> Exhibit.Note.of(List.of(label), message.toString()))
                        .findFirst()
                        .orElse(Exhibit.Note.of(endings(label), "")));
    }
}
