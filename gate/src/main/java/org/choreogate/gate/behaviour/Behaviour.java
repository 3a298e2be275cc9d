package org.choreogate.gate.behaviour;

import java.util.List;
import org.choreogate.gate.result.Finding;

/**
 * What the check of a deployment's behaviour found.
 *
 * @param unfinished why it is not complete, one sentence for each reason
 */
public record Behaviour(List<Finding> findings, List<String> unfinished, long states, long transitions) {
    public Behaviour {
        findings = List.copyOf(findings);
        unfinished = List.copyOf(unfinished);
    }
}
