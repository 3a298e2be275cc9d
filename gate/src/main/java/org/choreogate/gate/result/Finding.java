package org.choreogate.gate.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.rules.Rules;
import org.choreogate.gate.rules.Severity;

/**
 * One broken rule, with its evidence.
 *
 * @param subject what the finding is about, in words that hold no line number and no folder
 * @param assumes the conditions that were taken to go either way
 * @param decisions the choices that led there, in order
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
        List<Step> trace) {
    public Finding {
        parties = List.copyOf(parties);
        assumes = List.copyOf(assumes);
        decisions = List.copyOf(decisions);
        trace = List.copyOf(trace);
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
                diagnostic.parties());
        return diagnostic.tolerated() && finding.severity == Severity.ERROR
                ? finding.withSeverity(Severity.WARNING)
                : finding;
    }

    public Finding withSeverity(Severity other) {
        return new Finding(rule, other, message, position, subject, parties, assumes, decisions, trace);
    }

    public Finding withMessage(String other) {
        return new Finding(rule, severity, other, position, subject, parties, assumes, decisions, trace);
    }

    /** Names the finding across runs. It depends on the rule and the subject alone. */
    public String fingerprint() {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest((rule + '\n' + subject).getBytes(UTF_8));
            return HexFormat.of().formatHex(digest, 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
