package org.choreogate.bpel.model;

import java.util.List;

/**
 * A broken static or interface rule.
 *
 * @param subject what the diagnostic is about, in words that survive reformatting and moved lines
 * @param parties the names of the processes concerned
 */
public record Diagnostic(String rule, String message, Position position, String subject, List<String> parties) {
    public Diagnostic {
        parties = List.copyOf(parties);
    }
}
