package org.choreogate.bpel.model;

import java.util.List;

/**
 * A broken static or interface rule.
 *
 * @param subject what the diagnostic is about, in words that survive reformatting and moved lines
 * @param parties the names of the processes concerned
 * @param tolerated whether engines run this case of the rule anyway, which makes it at most a warning
 * @param stakes the exchanges that it is about
 */
public record Diagnostic(
        String rule,
        String message,
        Position position,
        String subject,
        List<String> parties,
        boolean tolerated,
        List<Stake> stakes) {
    public Diagnostic(
            String rule, String message, Position position, String subject, List<String> parties, boolean tolerated) {
        this(rule, message, position, subject, parties, tolerated, List.of());
    }

    public Diagnostic(String rule, String message, Position position, String subject, List<String> parties) {
        this(rule, message, position, subject, parties, false);
    }

    public Diagnostic {
        parties = List.copyOf(parties);
        stakes = List.copyOf(stakes);
    }
}
