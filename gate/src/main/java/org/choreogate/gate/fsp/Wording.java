package org.choreogate.gate.fsp;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.fsp.Component;
import org.choreogate.checker.fsp.Labels;
import org.choreogate.checker.fsp.ProgressSet;
import org.choreogate.checker.fsp.Undefined;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.ltl.Assertion;
import org.choreogate.checker.ltl.Violation;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.rules.Severity;

/** Puts what was found in one target into findings. */
final class Wording {
    private static final int MOST_LISTED = 8;

    private final FspFile file;
    private final Definition.Behaviour target;

    Wording(FspFile file, Definition.Behaviour target) {
        this.file = file;
        this.target = target;
    }

    /** The first few, and how many more there are. */
    static String some(Collection<String> names) {
        List<String> distinct = names.stream().map(Labels::written).distinct().toList();
        int more = distinct.size() - MOST_LISTED;
        return more > 0
                ? String.join(", ", distinct.subList(0, MOST_LISTED)) + " and " + more + " more"
                : String.join(", ", distinct);
    }

    Finding deadlock(Network network, Witness.Run run) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < network.components().size(); i++) {
            Lts lts = network.components().get(i);
            int state = run.states().get(i);
            List<String> offers = IntStream.range(lts.first(state), lts.first(state + 1))
                    .filter(edge -> lts.target(edge) != Lts.ERROR)
                    .mapToObj(edge -> lts.alphabet().get(lts.action(edge)))
                    .toList();
            boolean watchesOnly = lts.first(state + 1) - lts.first(state) > offers.size()
                    && lts.first(state + 1) - lts.first(state) == lts.alphabet().size();
            if (!lts.isEnd(state) && !watchesOnly && network.components().size() > 1) {
                lines.add(lts.name() + (offers.isEmpty() ? " has stopped" : " waits for " + some(offers)));
            }
        }
        StringBuilder message = new StringBuilder(target.name() + " can reach a state in which nothing can happen.");
        lines.stream()
                .limit(MOST_LISTED)
                .forEach(line -> message.append('\n').append(line).append('.'));
        if (lines.size() > MOST_LISTED) {
            message.append("\nAnd ").append(lines.size() - MOST_LISTED).append(" more.");
        }
        return finding("deadlock", message.toString(), target.at(), "", run.labels());
    }

    /** Copies of one process give findings with one subject. */
    Finding failure(Optional<Component> culprit, Witness.Run run) {
        Definition.Behaviour source = culprit.map(Component::source).orElse(target);
        String name = culprit.map(part -> part.lts().name()).orElse(target.name());
        Optional<Undefined> undefined = file.compiler().undefinedIn(source.name());
        String message = source.modifiers().contains(Definition.Modifier.PROPERTY)
                ? target.name() + " can violate the property " + name + "."
                : name + " can reach ERROR.";
        String hint = undefined
                .map(reference -> "\n" + reference.name() + ", used in line "
                        + reference.at().line() + ", is not defined and so stands for ERROR.")
                .orElse("");
        return finding("property-violation", message + hint, source.at(), source.name(), run.labels());
    }

    Finding starvation(ProgressSet set, TerminalSet end, Set<String> alphabet) {
        String message = target.name() + " violates the progress property " + set.name() + ": "
                + (Collections.disjoint(alphabet, set.actions())
                        ? "it has none of the actions " + some(set.actions()) + "."
                        : "it can reach a state after which it never does "
                                + (set.actions().size() > 1 ? "any of " : "") + some(set.actions()) + ".");
        return finding("progress-violation", message + "\n" + then(end.recurring()), set.at(), set.name(), end.run());
    }

    Finding defaultProgress(TerminalSet end, List<String> visible) {
        List<String> starved = visible.stream()
                .filter(label -> !end.recurring().contains(label))
                .toList();
        String message = target.name() + " can go on for ever without " + some(starved) + ".\n" + then(end.recurring());
        return finding("progress-violation", message, target.at(), "", end.run())
                .withSeverity(Severity.NOTE);
    }

    Finding violation(Assertion assertion, Violation violation) {
        String message = target.name() + " can violate the assertion " + assertion.name() + "."
                + violation.recurring().map(labels -> "\n" + then(labels)).orElse("");
        return finding("property-violation", message, at(assertion), assertion.name(), violation.run());
    }

    Finding notAbout(List<Assertion> assertions) {
        String message = target.name() + " has none of the actions of these assertions, so they are not checked on it: "
                + some(assertions.stream().map(Assertion::name).toList()) + ".";
        return finding("unknown-label", message, target.at(), "", List.of()).withSeverity(Severity.NOTE);
    }

    Finding aboutNothing(Assertion assertion) {
        String message = "The assertion " + assertion.name() + " was never checked: no target has any of "
                + some(assertion.actions()) + ".";
        return finding("unknown-label", message, at(assertion), assertion.name(), List.of());
    }

    private static Place at(Assertion assertion) {
        return new Place(assertion.line(), assertion.column());
    }

    private static String then(Set<String> recurring) {
        return recurring.isEmpty()
                ? "From there on, no action happens."
                : "From there on, it repeats " + some(new TreeSet<>(recurring)) + ".";
    }

    private Finding finding(String rule, String message, Place at, String about, List<String> run) {
        List<Step> trace = run.stream().map(Labels::written).map(Step::action).toList();
        String subject = (target.name() + " " + about).strip();
        return new Finding(rule, message, file.position(at), subject, List.of(), List.of(), List.of(), trace);
    }
}
