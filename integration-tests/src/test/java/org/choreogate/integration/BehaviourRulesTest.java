package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.EXIT;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.is;
import static org.choreogate.integration.builder.Acts.linked;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.serveUntil;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.rules.Severity;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.junit.jupiter.api.Test;

class BehaviourRulesTest extends Scenario {
    private static final String ORDER =
            "property PAY_FIRST = (receive_shop_depot_pay -> receive_shop_depot_ship -> PAY_FIRST).";

    @Test
    void aDeadlockSaysWhoWaitsWhereAfterWhichMessagesAndDecisions() throws IOException {
        Finding finding =
                only("deadlock", shopAndDepot(receive("depot", "done"), perhaps(send("shop", "done"), EMPTY)));

        assertThat(finding.message()).contains("shop", "depot", "done").doesNotContain("receive_");
        assertThat(finding.parties()).contains("shop", "depot");
        assertThat(sourceLine(finding.position())).contains("<receive", "'done'");
        assertThat(finding.trace())
                .containsExactly(
                        new Step("client", "shop", "run", Step.Kind.REQUEST),
                        new Step("shop", "depot", "open", Step.Kind.REQUEST));
        assertThat(finding.decisions()).isNotEmpty();
        assertThat(finding.assumes()).singleElement().asString().contains("depot.bpel", "ext:toss");
    }

    @Test
    void aFingerprintSurvivesMovedLinesAndAnotherFolder() throws IOException {
        Composition stuck = shopAndDepot(receive("depot", "done"), EMPTY);
        Finding before = only("deadlock", stuck);
        Path moved = stuck.writeTo(folder.resolve("else/where"));
        Checks.edit(moved.resolve("shop.bpel"), "\n", "\n\n  ");

        Finding after = Checks.check(moved).findings().get(0);

        assertThat(after.position().line()).isNotEqualTo(before.position().line());
        assertThat(after.fingerprint()).isEqualTo(before.fingerprint());
    }

    @Test
    void allDistinctFaultsAreReportedEachWithItsOwnFingerprint() throws IOException {
        Act faults = perhaps(receive("depot", "one"), perhaps(receive("depot", "two"), EXIT));

        assertThat(check(shopAndDepot(faults, EMPTY)).findings())
                .filteredOn(finding -> finding.severity() == Severity.ERROR)
                .satisfies(
                        errors -> assertThat(errors).map(Finding::fingerprint).doesNotHaveDuplicates())
                .map(Finding::rule)
                .containsExactlyInAnyOrder("deadlock", "deadlock", "missing-reply");
    }

    @Test
    void aRequestMustBeAnsweredOnEveryPath() throws IOException {
        Act depot = sequence(receive("shop", "count"), perhaps(reply("shop", "count"), EMPTY));

        assertThat(rules(shopAndDepot(call("depot", "count"), depot))).containsExactly("missing-reply");
    }

    @Test
    void exitLeavesAnOpenRequestUnanswered() throws IOException {
        assertThat(rules(shop(perhaps(EXIT, EMPTY)))).containsExactly("missing-reply");
    }

    @Test
    void aSecondReplyHasNoRequest() throws IOException {
        assertThat(rules(shop(perhaps(reply("client", "run"), EMPTY)))).containsExactly("missing-request");
    }

    @Test
    void twoBranchesMayNotWaitForOneOperationAtOnce() throws IOException {
        Act twice = sequence(send("depot", "item"), send("depot", "item"));

        assertThat(rules(shopAndDepot(twice, flow(receive("shop", "item"), receive("shop", "item")))))
                .containsExactly("conflicting-receive");
    }

    @Test
    void aSecondRequestMayNotBeTakenWhileTheFirstIsOpen() throws IOException {
        Act take = receive("shop", "count");
        Act answer = reply("shop", "count");

        assertThat(rules(shopAndDepot(
                        flow(call("depot", "count"), call("depot", "count")), sequence(take, take, answer, answer))))
                .containsExactly("conflicting-request");
    }

    @Test
    void aJoinFailureIsAnErrorOnlyIfNothingCatchesIt() throws IOException {
        Act joining = flow(
                List.of("go"),
                linked(EMPTY).before("go", Condition.Free.UNKNOWN),
                linked(EMPTY).after("go").joining(true, true));

        assertThat(rules(shop(joining))).containsExactly("join-failure");
        assertThat(rules(shop(scope(joining).catching("bpel:joinFailure", EMPTY))))
                .isEmpty();
    }

    @Test
    void aPropertyHoldsOrIsBrokenWithATrace() throws IOException {
        Act shop = sequence(send("depot", "pay"), send("depot", "ship"));
        Act pay = receive("shop", "pay");
        Act ship = receive("shop", "ship");

        assertThat(rules(shopAndDepot(shop, sequence(pay, ship)).file("rules.lts", ORDER)))
                .isEmpty();
        Finding broken =
                only("property-violation", shopAndDepot(shop, flow(pay, ship)).file("rules.lts", ORDER));
        assertThat(broken.message()).contains("PAY_FIRST");
        assertThat(broken.trace()).map(Step::operation).contains("ship");
    }

    @Test
    void anUnknownLabelNamesTheNearestRealOne() throws IOException {
        Composition misspelt =
                shopAndDepot(EMPTY, EMPTY).file("rules.lts", "progress OPENS = {receive_shop_depot_opn}");

        assertThat(only("unknown-label", misspelt).message()).contains("receive_shop_depot_open");
    }

    @Test
    void aConversationMayNotEndWithoutAnActionOfAProgressSet() throws IOException {
        String progress = "progress PAYS = {invoke_shop_bank_pay}";

        assertThat(rules(shop(send("bank", "pay")).file("rules.lts", progress))).isEmpty();
        assertThat(rules(shop(perhaps(send("bank", "pay"), EMPTY)).file("rules.lts", progress)))
                .containsExactly("progress-violation");
    }

    @Test
    void aLoopThatCannotEndStarvesTheClient() throws IOException {
        assertThat(rules(shop(new Act.While(Condition.Fixed.TRUE, call("bank", "poll")))))
                .containsExactly("no-termination");
    }

    @Test
    void aServiceThatLoopsByDesignAndStarvesNobodyIsOnlyNoted() throws IOException {
        Act serving = new Act.While(Condition.Fixed.TRUE, sequence(receive("client", "ask"), reply("client", "ask")));
        Composition service = new Composition().process("shop", start("client", "open"), serving);

        assertThat(only("endless-service", service).severity()).isEqualTo(Severity.NOTE);
        assertThat(rules(service)).isEmpty();
    }

    @Test
    void anOpenClientThatIsCalledBackOnSomeRunsOnlyIsWarnedOf() throws IOException {
        Composition forgetful =
                new Composition().process("shop", start("client", "order"), perhaps(send("client", "done"), EMPTY));

        assertThat(rules(forgetful)).containsExactly("missing-callback");
    }

    @Test
    void anActivityThatNoRunReachesIsNoted() throws IOException {
        Finding finding = only("dead-activity", shop(new Act.If(is("never"), send("bank", "pay"), EMPTY)));

        assertThat(sourceLine(finding.position())).contains("'pay'");
    }

    @Test
    void aMessageTakenBeforeAnEarlierOneIsNotedAndHarmless() throws IOException {
        Composition swapped = shopAndDepot(
                sequence(send("depot", "first"), send("depot", "second")),
                sequence(receive("shop", "second"), receive("shop", "first")));

        assertThat(only("served-out-of-order", swapped).message()).contains("first", "second");
        assertThat(rules(swapped)).isEmpty();
    }

    @Test
    void messagesThatPileUpWithoutEndAreCheckedToABoundAndNeverCalledADeadlock() throws IOException {
        Act shop = sequence(new Act.While(Condition.Free.UNKNOWN, send("depot", "item")), send("depot", "close"));
        Act depot = serveUntil("open", on("shop", "item", EMPTY), on("shop", "close", EMPTY));

        assertThat(rules(shopAndDepot(shop, depot))).containsExactly("bounded-check", "orphan-message");
    }
}
