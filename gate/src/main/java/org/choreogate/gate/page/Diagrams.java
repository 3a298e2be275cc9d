package org.choreogate.gate.page;

import java.util.List;
import java.util.Optional;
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
                .flatMap(stake -> trouble(stake, rule).stream())
                .distinct()
                .limit(MOST_MISSING)
                .toList();
        return SvgSequence.draw(trace, troubles, stressed);
    }

    private static Optional<SvgSequence.Trouble> trouble(Stake stake, String rule) {
        Step forth = new Step(stake.party(), stake.partner(), stake.operation(), Step.Kind.REQUEST);
        Step back = new Step(
                stake.partner(),
                stake.party(),
                stake.operation(),
                stake.isReply() ? Step.Kind.RESPONSE : Step.Kind.REQUEST);
        Step reply = new Step(stake.party(), stake.partner(), stake.operation(), Step.Kind.RESPONSE);
        return Optional.ofNullable(
                switch (rule) {
                    case "deadlock", "no-termination" -> new SvgSequence.Trouble(back, "never comes");
                    case "missing-reply" -> new SvgSequence.Trouble(reply, "never comes");
                    case "missing-request" -> new SvgSequence.Trouble(reply, "not asked for");
                    case "unknown-operation", "never-received" -> new SvgSequence.Trouble(forth, "never taken");
                    case "pattern-mismatch" -> new SvgSequence.Trouble(forth, "other pattern");
                    case "message-mismatch" -> new SvgSequence.Trouble(stake.isReply() ? back : forth, "rejected");
                    case "undeclared-fault" -> new SvgSequence.Trouble(back, "undeclared fault");
                    default -> null;
                });
    }
}
