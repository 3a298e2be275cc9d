package org.choreogate.gate.page;

import java.util.List;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.report.SvgSequence;
import org.choreogate.gate.result.Step;

/** Draws a finding: the messages that lead to it, and then the one that it is about. */
final class Diagrams {
    private static final int MOST_MISSING = 4;

    private Diagrams() {}

    /** @param stressed the parties that stand out */
    static String of(List<Step> trace, List<Stake> stakes, String rule, List<String> stressed) {
        List<SvgSequence.Trouble> troubles = stakes.stream()
                .flatMap(stake -> Account.of(rule, stake).trouble().stream())
                .distinct()
                .limit(MOST_MISSING)
                .toList();
        return SvgSequence.draw(trace, troubles, stressed);
    }
}
