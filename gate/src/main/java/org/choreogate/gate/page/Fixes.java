package org.choreogate.gate.page;

import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.rules.RuleText;

/** Suggests a fix: in the names of the exchange where one follows from them, and else as the rule's text does. */
final class Fixes {
    private Fixes() {}

    static String of(RuleText rule, List<Stake> stakes) {
        String general = rule.mend().replace("`", "");
        return stakes.stream()
                .filter(Stake::isCause)
                .findFirst()
                .flatMap(stake -> particular(rule.id(), stake))
                .map(PlainText::of)
                .orElse(general);
    }

    private static Optional<String> particular(String rule, Stake stake) {
        String party = stake.party();
        String partner = stake.partner();
        String operation = stake.operation();
        return Optional.ofNullable(
                switch (rule) {
                    case "deadlock" ->
                        stake.isReply()
                                ? partner + " should take and answer " + operation + " on this run before it waits for "
                                        + "anything else, or " + party + " should call it later or not at all."
                                : partner + " should send " + operation + " on this run too, or " + party
                                        + " should wait in a pick that also takes the other outcomes or has an alarm.";
                    case "missing-reply" ->
                        party + " should reply to " + operation
                                + " on every path, with a declared fault where there is no result.";
                    case "never-received" ->
                        partner + " should take " + operation + ", or " + party + " should stop sending it.";
                    case "unknown-operation", "pattern-mismatch" ->
                        party + " should take the present WSDL of " + partner + ", and fit its call of " + operation
                                + " to that.";
                    default -> null;
                });
    }
}
