package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.lts.Network;
import org.choreogate.connector.Machine;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.SourceMap;

/** A conversation's FSP, compiled, and the way from its runs and states back to their meaning. */
final class Composed {
    private final Conversation conversation;
    private final Network network;
    private final Map<String, Integer> components = new HashMap<>();
    private final Map<String, List<Integer>> participants = new HashMap<>();

    Composed(Conversation conversation) {
        this(conversation, conversation.network());
    }

    Composed(Conversation conversation, Network network) {
        this.conversation = conversation;
        this.network = network;
        network.components().forEach(lts -> components.put(lts.name(), components.size()));
    }

    /** The same conversation beside processes that watch it. They are the last components. */
    Composed with(List<Definition.Primitive> observers) {
        return new Composed(
                conversation,
                new Network(Stream.concat(
                                network.components().stream(), Conversation.compile(observers).components().stream())
                        .toList()));
    }

    Conversation conversation() {
        return conversation;
    }

    SourceMap map() {
        return conversation.map();
    }

    Network network() {
        return network;
    }

    Optional<Integer> component(String machine) {
        return Optional.ofNullable(components.get(machine));
    }

    /** The state in which a run leaves an FSP process. One that was left out never leaves its first. */
    int stateOf(String machine, Witness.Run run) {
        return component(machine)
                .map(index -> Machine.stateOf(
                        network.components().get(index).stateName(run.states().get(index))))
                .orElse(0);
    }

    List<Integer> participants(String label) {
        if (participants.isEmpty()) {
            for (int i = 0; i < network.components().size(); i++) {
                for (String known : network.components().get(i).alphabet()) {
                    participants
                            .computeIfAbsent(known, key -> new ArrayList<>(2))
                            .add(i);
                }
            }
        }
        return participants.getOrDefault(label, List.of());
    }

    <M extends Meaning> List<M> meanings(Collection<String> labels, Class<M> kind) {
        return labels.stream()
                .flatMap(label -> map().meanings(label).stream())
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    <M extends Meaning> List<M> lastMeanings(Witness.Run run, Class<M> kind) {
        return meanings(
                run.labels().subList(run.labels().size() - 1, run.labels().size()), kind);
    }

    Story.Teller story(Witness.Run run) {
        return new Story.Teller(this, run.labels());
    }
}
