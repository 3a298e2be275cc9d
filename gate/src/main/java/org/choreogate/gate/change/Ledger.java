package org.choreogate.gate.change;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.party.Signal;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;

/** Collects changes, and makes a finding of each that is not safe. */
final class Ledger {
    final List<Change> changes = new ArrayList<>();
    final List<Finding> findings = new ArrayList<>();
    final List<String> undecided = new ArrayList<>();

    /**
     * Whom some changes concern.
     *
     * @param gravest the worst that any of them can be
     */
    record Subject(String process, String partner, Position position, Change.Effect gravest) {}

    void add(Subject subject, Change.Effect effect, String operation, String text) {
        add(subject, effect, operation, text, List.of());
    }

    void add(Subject subject, Change.Effect found, String operation, String text, List<Signal> history) {
        Change.Effect effect = Collections.max(List.of(found, subject.gravest()));
        Change change = new Change(subject.process(), subject.partner(), effect, text);
        changes.add(change);
        if (effect == Change.Effect.UNDECIDED) {
            undecided.add(change.sentence());
        } else if (effect != Change.Effect.SAFE) {
            String rule = effect == Change.Effect.BREAKING ? "breaking-change" : "risky-change";
            findings.add(finding(rule, subject, operation, text)
                    .withTrace(history.stream()
                            .map(signal -> new Step(
                                    signal.inbound() ? subject.partner() : subject.process(),
                                    signal.inbound() ? subject.process() : subject.partner(),
                                    signal.operation(),
                                    signal.kind()))
                            .toList()));
        }
    }

    void addBound(Subject subject, String operation) {
        if (subject.gravest() != Change.Effect.SAFE) {
            String text = "was compared with its old version only for runs in which few messages wait at once";
            findings.add(finding("bounded-check", subject, operation, text));
        }
    }

    private static Finding finding(String rule, Subject subject, String operation, String text) {
        String sentence = new Change(subject.process(), subject.partner(), Change.Effect.SAFE, text).sentence();
        return new Finding(rule, sentence, subject.position(), sentence, List.of(subject.process(), subject.partner()))
                .about(List.of(new Stake(subject.process(), subject.partner(), operation, false, text, true)));
    }
}
