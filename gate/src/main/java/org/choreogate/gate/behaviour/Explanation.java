package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.rules.Rules;
import org.choreogate.gate.rules.Severity;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Wait;

/** Turns the witnesses of one search into findings, one for each cause. */
final class Explanation {
    private static final Set<String> BROKEN_WIRES = Set.of("unknown-operation", "never-received", "pattern-mismatch");

    /** The static rules about links that can never get a status. */
    private static final Set<String> BROKEN_LINKS = Set.of("SA00065", "SA00066", "SA00070", "SA00072");

    private final Composed model;
    private final List<Diagnostic> diagnostics;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Position> conflicting = new HashSet<>();
    private final Set<Meaning.Uncaught> explained = new HashSet<>();

    Explanation(Composed model, List<Diagnostic> diagnostics) {
        this.model = model;
        this.diagnostics = diagnostics;
    }

    List<Finding> of(List<Witness> witnesses) {
        Alerts alerts = new Alerts(model, witnesses);
        for (Witness witness : witnesses) {
            if (witness instanceof Witness.Failure) {
                findings.addAll(alerts.of(witness.run()));
                for (Meaning.Alert alert : model.lastMeanings(witness.run(), Meaning.Alert.class)) {
                    alert.other().ifPresent(other -> conflicting.addAll(List.of(alert.position(), other)));
                }
            }
        }
        for (Witness witness : witnesses) {
            if (witness instanceof Witness.Deadlock) {
                addHangs(new Standstill(model, witness.run(), Set.of()));
            } else if (witness instanceof Witness.Starvation starvation) {
                Standstill standstill = new Standstill(model, witness.run(), starvation.recurring());
                EndlessLoops.explain(standstill).ifPresentOrElse(findings::add, () -> addHangs(standstill));
            }
        }
        for (Witness witness : witnesses) {
            if (witness instanceof Witness.Occurrence
                    && model.lastMeanings(witness.run(), Meaning.Uncaught.class).stream()
                            .noneMatch(explained::contains)) {
                findings.addAll(alerts.of(witness.run()));
            }
        }
        return findings;
    }

    private void addHangs(Standstill standstill) {
        if (standstill.stuck().isEmpty()
                && diagnostics.stream()
                        .noneMatch(diagnostic -> BROKEN_LINKS.contains(diagnostic.rule())
                                && !diagnostic.tolerated()
                                && Rules.severity(diagnostic.rule()) == Severity.ERROR)) {
            findings.add(Hangs.unexplained(standstill));
        }
        for (Standstill.Cause cause : standstill.causes()) {
            if (cause.roots().stream().map(Standstill.Stuck::awaited).noneMatch(this::followsFromOtherFinding)) {
                Story story = Hangs.story(standstill, cause);
                explained.addAll(story.all(Meaning.Uncaught.class));
                findings.add(Hangs.explain(standstill, cause, story));
            }
        }
    }

    private boolean followsFromOtherFinding(Wait wait) {
        return (wait.kind() != Wait.Kind.REPEATED_REQUEST && conflicting.contains(wait.position()))
                || (wait.senders().isEmpty()
                        && diagnostics.stream()
                                .anyMatch(diagnostic -> BROKEN_WIRES.contains(diagnostic.rule())
                                        && diagnostic.parties().contains(wait.process())
                                        && wait.partners().stream().anyMatch(diagnostic.parties()::contains)));
    }
}
