package org.choreogate.gate.behaviour;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Wait;

/** Tells a loop that serves for ever by design from one that keeps a conversation from completing. */
final class EndlessLoops {
    private EndlessLoops() {}

    /** The finding for a standstill in which some loop goes round and is never left. */
    static Optional<Finding> explain(Standstill standstill) {
        Composed model = standstill.model();
        List<String> recurring = standstill.recurring().stream().sorted().toList();
        List<Meaning.Looped> steps = model.meanings(recurring, Meaning.Looped.class);
        Set<Position> left = steps.stream()
                .filter(step -> !step.goesOn())
                .map(Meaning.Looped::position)
                .collect(Collectors.toSet());
        List<Meaning.Looped> endless =
                steps.stream().filter(step -> !left.contains(step.position())).toList();
        if (endless.isEmpty()) {
            return Optional.empty();
        }
        Meaning.Looped loop =
                endless.stream().filter(step -> !step.isByDesign()).findFirst().orElse(endless.get(0));
        Set<Integer> looping = recurring.stream()
                .flatMap(label -> model.participants(label).stream())
                .collect(Collectors.toSet());
        Story story = model.story(standstill.run()).of(looping, Set.of(), event -> false);
        Map<String, String> starved = new LinkedHashMap<>();
        standstill
                .unanswered()
                .forEach(request -> starved.putIfAbsent(
                        request.partner(), request.partner() + " never gets the reply to " + request.operation()));
        standstill.stuck().stream()
                .map(Standstill.Stuck::awaited)
                .filter(wait -> wait.kind() != Wait.Kind.SERVICE)
                .forEach(wait -> starved.putIfAbsent(wait.process(), Hangs.describe(standstill, wait)));
        if (starved.isEmpty() && loop.isByDesign() && recurring.stream().anyMatch(model.map()::isStimulus)) {
            return Optional.of(service(loop.process(), loop.position(), story));
        }
        List<String> operations = model.meanings(recurring, Meaning.Sent.class).stream()
                .map(Meaning.Sent::operation)
                .distinct()
                .toList();
        String message = loop.process() + " can never leave this loop"
                + (operations.isEmpty() ? "" : ", which repeats " + Phrases.and(operations))
                + starved.values().stream()
                        .findFirst()
                        .map(text -> ", so " + text)
                        .orElse("");
        List<String> parties = Stream.concat(
                        Stream.of(loop.process()), starved.keySet().stream().limit(1))
                .toList();
        return Optional.of(story.finding("no-termination", message, loop.position(), loop.process() + " loops", parties)
                .about(Hangs.unanswered(standstill, Set.copyOf(parties))));
    }

    static Finding service(String process, Position position, Story story) {
        return story.finding(
                "endless-service",
                process + " serves in a loop without end, and leaves nobody waiting",
                position,
                process + " serves",
                List.of(process));
    }
}
