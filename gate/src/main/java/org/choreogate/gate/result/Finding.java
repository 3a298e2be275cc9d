package org.choreogate.gate.result;

import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Digests;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.rules.Rules;
import org.choreogate.gate.rules.Severity;

/**
 * One broken rule, with its evidence.
 *
 * @param subject what the finding is about, in words that hold no line number and no folder
 * @param assumes the conditions that were taken to go either way
 * @param decisions the choices that led there, in order
 * @param stakes the exchanges that it is about
 * @param course the messages and decisions together, each at its activity, if those are known
 */
public record Finding(
        String rule,
        Severity severity,
        String message,
        Position position,
        String subject,
        List<String> parties,
        List<Remark> assumes,
        List<Remark> decisions,
        List<Step> trace,
        List<Stake> stakes,
        List<Remark> course,
        Optional<Run> run) {
    private static final int FINGERPRINT_DIGITS = 16;

    public Finding {
        parties = List.copyOf(parties);
        assumes = List.copyOf(assumes);
        decisions = List.copyOf(decisions);
        trace = List.copyOf(trace);
        stakes = List.copyOf(stakes);
        course = List.copyOf(course);
    }

    public Finding(
            String rule,
            Severity severity,
            String message,
            Position position,
            String subject,
            List<String> parties,
            List<Remark> assumes,
            List<Remark> decisions,
            List<Step> trace) {
        this(
                rule,
                severity,
                message,
                position,
                subject,
                parties,
                assumes,
                decisions,
                trace,
                List.of(),
                List.of(),
                Optional.empty());
    }

    /** A finding with its rule's own severity. */
    public Finding(
            String rule,
            String message,
            Position position,
            String subject,
            List<String> parties,
            List<Remark> assumes,
            List<Remark> decisions,
            List<Step> trace) {
        this(rule, Rules.severity(rule), message, position, subject, parties, assumes, decisions, trace);
    }

    /** A finding that needs no run to show it. */
    public Finding(String rule, String message, Position position, String subject, List<String> parties) {
        this(rule, message, position, subject, parties, List.of(), List.of(), List.of());
    }

    public static Finding of(Diagnostic diagnostic) {
        Finding finding = new Finding(
                        diagnostic.rule(),
                        diagnostic.message(),
                        diagnostic.position(),
                        diagnostic.subject(),
                        diagnostic.parties())
                .about(diagnostic.stakes());
        return diagnostic.tolerated() && finding.severity == Severity.ERROR
                ? finding.withSeverity(Severity.WARNING)
                : finding;
    }

    public Finding withSeverity(Severity other) {
        return new Finding(
                rule, other, message, position, subject, parties, assumes, decisions, trace, stakes, course, run);
    }

    public Finding withMessage(String other) {
        return new Finding(
                rule, severity, other, position, subject, parties, assumes, decisions, trace, stakes, course, run);
    }

    public Finding withSubject(String other) {
        return new Finding(
                rule, severity, message, position, other, parties, assumes, decisions, trace, stakes, course, run);
    }

    public Finding withParties(List<String> others) {
        return new Finding(
                rule, severity, message, position, subject, others, assumes, decisions, trace, stakes, course, run);
    }

    public Finding withTrace(List<Step> other) {
        return new Finding(
                rule, severity, message, position, subject, parties, assumes, decisions, other, stakes, course, run);
    }

    public Finding about(List<Stake> others) {
        return new Finding(
                rule, severity, message, position, subject, parties, assumes, decisions, trace, others, course, run);
    }

    public Finding along(List<Remark> steps) {
        return new Finding(
                rule, severity, message, position, subject, parties, assumes, decisions, trace, stakes, steps, run);
    }

    public Finding in(Optional<Run> other) {
        return new Finding(
                rule, severity, message, position, subject, parties, assumes, decisions, trace, stakes, course, other);
    }

    /** The gravest first, and then by file and line. */
    public static int readingOrder(Finding one, Finding other) {
        int order = one.severity().compareTo(other.severity());
        if (order == 0) {
            order = one.position().file().compareTo(other.position().file());
        }
        return order == 0 ? one.position().line() - other.position().line() : order;
    }

    /** Names the finding across runs. It depends on the rule and the subject alone. */
    public String fingerprint() {
        return Digests.of(rule + '\n' + subject).substring(0, FINGERPRINT_DIGITS);
    }
}
