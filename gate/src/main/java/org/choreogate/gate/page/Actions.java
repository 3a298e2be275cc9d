package org.choreogate.gate.page;

import java.util.List;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.rules.Severity;

/** Says who must act. */
final class Actions {
    private Actions() {}

    static String sentence(String actor, List<Finding> findings) {
        boolean blocks = findings.stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
        String name = actor.equals(PartnerCards.OWNER) ? "The owner of the deployment" : PlainText.of(actor);
        return name + (blocks ? " must act on " : " should look at ") + Grades.tally(findings) + ": "
                + Grades.list(findings.stream().map(Finding::rule).distinct().toList()) + ".";
    }
}
