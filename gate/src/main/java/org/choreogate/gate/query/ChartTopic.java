package org.choreogate.gate.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.ctl.Ctl;
import org.choreogate.checker.ctl.Subject;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.ScenarioFsp;
import org.choreogate.translator.chart.synthesis.Scenarios;

/** Charts without processes: their parties together, each knowing only its own messages. */
final class ChartTopic implements Topic {
    private final Scenarios scenarios;
    private final Limits limits;
    private final Vocabulary vocabulary = new Vocabulary();
    private final Map<String, Subject.Effect> effects = new HashMap<>();

    ChartTopic(Scenarios scenarios, Limits limits) {
        this.scenarios = scenarios;
        this.limits = limits;
        Alphabet alphabet = scenarios.alphabet();
        for (Message message : alphabet.messages()) {
            String label = alphabet.labels().get(alphabet.numberOf(message));
            vocabulary.add(label, message.toString(), message.name());
            effects.put(label, new Subject.Effect(List.of(Set.of(label, Ctl.STEP)), Subject.Fate.GOES_ON));
        }
        effects.put(Conversation.COMPLETE, Subject.Effect.ending(Vocabulary.COMPLETED));
        StateLabels.addTo(vocabulary, scenarios);
    }

    @Override
    public Vocabulary vocabulary() {
        return vocabulary;
    }

    @Override
    public Scenes scenes(Set<String> atoms) {
        Network network = new FspCompiler(ScenarioFsp.of(scenarios), limits)
                .compile(ScenarioFsp.ARCHITECTURE)
                .network();
        Subject subject = new Subject(network, effects, StateLabels.watchers(scenarios, atoms));
        return new Scenes(
                List.of(new Scene(
                        "the model of the charts",
                        scenarios.positionOf(Optional.empty()),
                        subject,
                        this::tell,
                        "",
                        true)),
                List.of());
    }

    private Finding tell(List<String> labels, Finding bare) {
        return bare.withTrace(scenarios.alphabet().read(labels).stream()
                .map(message -> new Step(
                        message.from(),
                        message.to(),
                        message.name(),
                        message.isReply() ? Step.Kind.RESPONSE : Step.Kind.REQUEST))
                .toList());
    }
}
