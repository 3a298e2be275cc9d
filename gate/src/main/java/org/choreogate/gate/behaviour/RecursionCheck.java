package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.grammar.Derivations;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Outline;

/** What can be decided at any depth about a conversation whose recursive calls nest like brackets. */
final class RecursionCheck {
    private final Schemes schemes;
    private final Map<String, BpelProcess> recursive = new LinkedHashMap<>();
    private final Derivations<Schemes.Terminal> runs;

    RecursionCheck(Schemes schemes, Set<Outline> outlines) {
        this.schemes = schemes;
        outlines.forEach(outline -> recursive.put(outline.process().toString(), outline.process()));
        runs = new Derivations<>(schemes.grammar(), 0, (state, terminal) -> 0);
    }

    /** How deep the calls nest on a short way to a problem that a bounded model's witnesses do not show. */
    Optional<Integer> depthOfUnseenProblem(Composed model, List<Witness> witnesses) {
        Set<Object> seen = new HashSet<>();
        for (Witness witness : witnesses) {
            boolean isStep = witness instanceof Witness.Failure || witness instanceof Witness.Occurrence;
            seen.addAll(
                    isStep
                            ? model.lastMeanings(witness.run(), Meaning.class).stream()
                                    .map(Schemes::problem)
                                    .toList()
                            : List.of(Schemes.STUCK));
        }
        return runs.runTo(place -> !seen.containsAll(schemes.problems(place)))
                .map(run ->
                        run.stream().mapToInt(Derivations.Letter::depth).max().orElse(0));
    }

    Optional<Finding> endless() {
        return runs.callWithoutReturn().map(run -> {
            List<Meaning.Sent> messages = story(run).all(Meaning.Sent.class);
            Meaning.Sent call = messages.get(messages.size() - 1);
            String message = "the call " + call.operation() + " from " + call.from() + " to " + call.to()
                    + " never returns: on every way it starts further calls that come back to it";
            Position position = Objects.requireNonNull(recursive.get(call.to())).position();
            return nested(
                    story(run)
                            .finding(
                                    "no-termination",
                                    message,
                                    position,
                                    call.to() + " recurses",
                                    List.of(call.from(), call.to())),
                    run);
        });
    }

    Optional<Finding> check(SafetyRule rule) {
        return new Derivations<>(schemes.grammar(), 0, (state, terminal) -> rule.after(state, terminal.names()))
                .violation()
                .map(run -> nested(
                        rule.explain(
                                run.stream()
                                        .flatMap(letter -> letter.terminal().names().stream())
                                        .toList(),
                                story(run)),
                        run));
    }

    private static Story story(List<Derivations.Letter<Schemes.Terminal>> run) {
        return new Story(run.stream()
                .flatMap(letter -> letter.terminal().meanings().stream())
                .toList());
    }

    /** A recursive call and its reply get the depth of the instance that they start and end. */
    private Finding nested(Finding finding, List<Derivations.Letter<Schemes.Terminal>> run) {
        List<Step> trace = new ArrayList<>();
        for (Derivations.Letter<Schemes.Terminal> letter : run) {
            for (Meaning meaning : letter.terminal().meanings()) {
                if (meaning instanceof Meaning.Sent sent) {
                    boolean descends = sent.queue().isPresent() && recursive.containsKey(sent.to());
                    trace.add(finding.trace().get(trace.size()).atDepth(letter.depth() + (descends ? 1 : 0)));
                }
            }
        }
        return finding.withTrace(trace);
    }
}
