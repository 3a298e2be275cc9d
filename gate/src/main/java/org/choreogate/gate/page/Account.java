package org.choreogate.gate.page;

import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.report.SvgSequence.Trouble;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.rules.RuleText;

/**
 * All that the pages say of one exchange under one rule. It is made from a stake alone, so either party may read it.
 *
 * @param sentence what is wrong, without a full stop
 * @param actors the parties that must change if the cause lies in this exchange
 * @param trouble the message to draw after the trace
 * @param fix in the names of the exchange, where that says more than the rule's own text
 */
record Account(String sentence, List<String> actors, Optional<Trouble> trouble, Optional<String> fix) {
    /** A provider's WSDL is the authority on its interface, and its caller holds a copy. A hang takes two. */
    static Account of(String rule, Stake stake) {
        String party = stake.party();
        String partner = stake.partner();
        String operation = stake.operation();
        String call = party + " calls " + operation + " on " + partner;
        String wait = party + " waits for good for " + (stake.isReply() ? "the reply to " : "") + operation + " from "
                + partner;
        String refit = party + " should take the present WSDL of " + partner + ", and fit its call of " + operation
                + " to that.";
        Step forth = new Step(party, partner, operation, Step.Kind.REQUEST);
        Step back = new Step(partner, party, operation, stake.isReply() ? Step.Kind.RESPONSE : Step.Kind.REQUEST);
        Step reply = new Step(party, partner, operation, Step.Kind.RESPONSE);
        return switch (rule) {
            case "deadlock" ->
                by(wait, party, partner)
                        .drawing(back, "never comes")
                        .fixedBy(
                                stake.isReply()
                                        ? partner + " should take and answer " + operation
                                                + " on this run before it waits for " + "anything else, or " + party
                                                + " should call it later or not at all."
                                        : partner + " should send " + operation + " on this run too, or " + party
                                                + " should wait in a pick that also takes the other outcomes or has an alarm.");
            case "no-termination" -> by(wait, party).drawing(back, "never comes");
            case "missing-reply" ->
                by(
                                party + " can finish without replying to " + operation + ", so " + partner
                                        + " is left waiting",
                                party)
                        .drawing(reply, "never comes")
                        .fixedBy(party + " should reply to " + operation
                                + " on every path, with a declared fault where there is no result.");
            case "missing-request" ->
                by(party + " can reply to " + operation + " when no such request of " + partner + " is open", party)
                        .drawing(reply, "not asked for");
            case "conflicting-receive" ->
                by(party + " can wait twice at once for " + operation + " from " + partner, party);
            case "conflicting-request" ->
                by(
                        party + " can take a second " + operation + " from " + partner
                                + " while the first is unanswered",
                        party);
            case "orphan-message" ->
                by(
                        party + " sends " + operation + " to " + partner + ", which can complete without taking it",
                        party,
                        partner);
            case "missing-callback" ->
                by(party + " can complete after " + operation + " without calling " + partner + " back", party);
            case "unknown-operation" ->
                by(call + ", whose interface has no such operation", party)
                        .drawing(forth, "never taken")
                        .fixedBy(refit);
            case "never-received" ->
                by(call + ", which never takes it", partner)
                        .drawing(forth, "never taken")
                        .fixedBy(partner + " should take " + operation + ", or " + party + " should stop sending it.");
            case "pattern-mismatch" ->
                by(
                                call
                                        + (stake.isReply()
                                                ? " and waits for a reply, but there it is one-way"
                                                : " one-way, but there it has a reply"),
                                party)
                        .drawing(forth, "other pattern")
                        .fixedBy(refit);
            case "undeclared-fault" ->
                by(call + ", which may answer with the undeclared fault " + stake.detail(), partner)
                        .drawing(back, "undeclared fault");
            case "message-mismatch" -> {
                String sent = stake.isReply()
                        ? partner + " may answer " + operation + " in a way that " + party
                        : party + " may send a request of " + operation + " that " + partner;
                yield by(sent + " rejects: " + stake.detail(), party)
                        .drawing(stake.isReply() ? back : forth, "rejected");
            }
            default ->
                by(
                        stake.detail().isEmpty()
                                ? "It concerns " + operation + " between " + party + " and " + partner
                                : "For " + partner + ", " + party + " " + stake.detail(),
                        party);
        };
    }

    /** The fix for the first cause among the stakes, or else the one in the rule's text. */
    static String fix(RuleText rule, List<Stake> stakes) {
        return stakes.stream()
                .filter(Stake::isCause)
                .findFirst()
                .flatMap(stake -> of(rule.id(), stake).fix())
                .map(PlainText::of)
                .orElse(rule.mend());
    }

    private static Account by(String sentence, String... actors) {
        return new Account(sentence, List.of(actors), Optional.empty(), Optional.empty());
    }

    private Account drawing(Step step, String remark) {
        return new Account(sentence, actors, Optional.of(new Trouble(step, remark)), fix);
    }

    private Account fixedBy(String change) {
        return new Account(sentence, actors, trouble, Optional.of(change));
    }
}
