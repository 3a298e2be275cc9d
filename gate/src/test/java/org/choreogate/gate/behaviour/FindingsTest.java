package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.gate.behaviour.Sketch.START;
import static org.choreogate.gate.behaviour.Sketch.catchingAll;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.raise;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.tag;
import static org.choreogate.gate.behaviour.Sketch.undoable;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindingsTest {
    @TempDir
    Path folder;

    private Sketch sketch() {
        return new Sketch(folder);
    }

    @Test
    void aDeadlockSaysWhoWaitsForWhomAndLeavesOutUnrelatedMessages() {
        Finding deadlock = sketch().pair(
                        tag("flow", send("bank", "askRate"), sequence(receive("depot", "ready"), send("depot", "go"))),
                        sequence(receive("shop", "go"), send("shop", "ready")))
                .only("deadlock");
        assertThat(deadlock.message()).contains("shop waits for ready from depot", "depot waits for go from shop");
        assertThat(deadlock.trace()).extracting(Step::operation).containsExactly("start", "open");
    }

    @Test
    void aDeadlockAfterATerminationShowsTheThrow() {
        Finding deadlock = sketch().pair(
                        catchingAll(tag("flow", send("depot", "ship"), raise("stop")), "<empty/>"),
                        receive("shop", "ship"))
                .only("deadlock");
        assertThat(deadlock.decisions()).extracting(Remark::text).contains("shop throws stop");
    }

    @Test
    void aFaultThatLeavesAPartnerWaitingIsOneFinding() {
        Sketch sketch =
                sketch().pair(receive("depot", "done"), sequence(send("bank", "askRisky"), send("shop", "done")));
        assertThat(sketch.problems()).containsExactly("deadlock");
        assertThat(sketch.only("deadlock").message()).endsWith("but depot has ended with the fault no");
    }

    @Test
    void aPartnerThatGotNoStartMessageIsNotSaidToHaveEnded() {
        Sketch sketch = sketch().shop(when("t:ok()", send("depot", "open")), send("depot", "askItem"))
                .process("depot", open("shop"), Sketch.serve("shop", "askItem"));
        assertThat(sketch.only("deadlock").message()).endsWith("but depot was never started");
    }

    /** The shop and a kiosk reach the depot on one partner link. */
    private Sketch sharedDepot(String shop, String kiosk, String depot) {
        return sketch().shop(send("depot", "open"), shop)
                .process("kiosk", START, send("depot", "open"), kiosk)
                .process("depot", open("shop"), depot)
                .settings("wiring:\n  kiosk:\n    depot: depot/shop\n");
    }

    @Test
    void aSharedProvidersFaultIsOneFindingThatNamesEachCaller() {
        String ask = send("depot", "askItem");
        Finding finding = sharedDepot(ask, ask, receive("shop", "askItem")).only("missing-reply");
        assertThat(finding.message()).endsWith("so kiosk is left waiting; the same goes for shop");
        assertThat(finding.parties()).containsExactly("depot", "kiosk", "shop");
        assertThat(finding.stakes()).extracting(stake -> stake.partner()).containsExactly("kiosk", "shop");
    }

    @Test
    void aDeadlockOfASharedProviderBlamesOnlyTheCallerThatForgets() {
        Sketch sketch = sharedDepot(send("depot", "close"), "<empty/>", receive("shop", "close"));
        assertThat(sketch.only("deadlock").message())
                .isEqualTo("depot waits for close from kiosk, which never sends it");
    }

    @Test
    void independentFaultsAreAllReportedWithFingerprintsOfTheirOwn() {
        Sketch sketch = sketch().pair(
                        tag(
                                "flow",
                                when("t:a()", reply("client", "askItem")),
                                when("t:b()", reply("client", "askItem")),
                                when("t:c()", send("depot", "ship"))),
                        receive("shop", "ship"));
        assertThat(sketch.problems()).containsExactlyInAnyOrder("missing-request", "missing-request", "deadlock");
        assertThat(sketch.findings()).extracting(Finding::fingerprint).doesNotHaveDuplicates();
    }

    @Test
    void aPropertySeesBothStepsOfAnOpenPartner() {
        Sketch sketch = sketch().shop(send("bank", "askRate"));
        assertThat(sketch.rules(
                                "property P = (invoke_client_shop_start -> receive_client_shop_start -> reply_shop_bank_askRate -> output_shop_bank_askRate -> P).")
                        .problems())
                .isEmpty();
        assertThat(sketch.rules("property P = (output_shop_bank_askRate -> reply_shop_bank_askRate -> P).")
                        .problems())
                .containsExactly("property-violation");
    }

    @Test
    void aPropertySeesInstancesThatOverlap() {
        Sketch sketch = sketch().shop(send("log", "open"), send("log", "open"))
                .process("log", open("shop"), send("disk", "write"));
        assertThat(sketch.rules("property P = (receive_shop_log_open -> invoke_log_disk_write -> P).")
                        .problems())
                .containsExactly("property-violation");
    }

    @Test
    void anUnknownLabelNamesTheNearestAndOneInAnUnusedHandlerIsKnown() {
        Sketch sketch = sketch().shop(undoable(send("bank", "pay"), send("bank", "refund")))
                .rules("property P = (invoke_shop_bank_pai -> invoke_shop_bank_refund -> P).");
        assertThat(sketch.only("unknown-label").message())
                .endsWith("invoke_shop_bank_pai; the nearest is invoke_shop_bank_pay");
    }

    @Test
    void aProgressSetConcernsOnlyTheConversationsOfItsActions() {
        Sketch sketch = sketch().shop(send("bank", "pay"))
                .process("kiosk", START)
                .rules("progress PAID = {invoke_shop_bank_pay}");
        assertThat(sketch.problems()).isEmpty();
        assertThat(sketch.shop(when("t:ok()", send("bank", "pay"))).problems()).containsExactly("progress-violation");
    }

    @Test
    void aPropertyFileThatIsNotFspIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> BehaviourCheck.run(
                        sketch().shop("<empty/>")
                                .rules("\nproperty P = (a -> ).")
                                .read(),
                        false,
                        Limits.none()))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContaining("rules.lts:2:");
    }

    @Test
    void aStateLimitLeavesTheCheckUnfinished() throws UnusableInputException {
        assertThat(BehaviourCheck.run(
                                sketch().pair("<empty/>", "<empty/>").read(),
                                false,
                                Limits.none().withStates(3))
                        .unfinished())
                .singleElement()
                .asString()
                .contains("--max-states");
    }

    @Test
    void onlyTheOutermostDeadActivityIsNoted() {
        Sketch sketch = sketch().shop(
                        let("$n", "1"),
                        when("$n = 2", "<sequence name='never'>" + send("bank", "pay") + "</sequence>"));
        assertThat(sketch.only("dead-activity").message()).isEqualTo("no run of shop reaches never");
    }

    @Test
    void theExportedTextHasTheSameDeadlock() throws UnusableInputException {
        String fsp = FspExport.of(
                        sketch().pair(when("t:ok()", send("depot", "ship")), receive("shop", "ship"))
                                .read(),
                        false,
                        Limits.none())
                .text();
        Network network = new FspCompiler(FspParser.parse(fsp))
                .compile("SHOP_CONVERSATION")
                .network();
        assertThat(fsp).contains("shop.bpel:", "depot.bpel:", "invoke_shop_depot_ship");
        assertThat(Search.unreduced(network, Question.DEADLOCKS, Limits.none()).witnesses())
                .singleElement()
                .isInstanceOf(Witness.Deadlock.class);
    }

    @Test
    void theFspOfAFlowThatCanFaultGrowsLinearly() throws UnusableInputException {
        assertThat(exportedLength(200)).isLessThan(11 * exportedLength(20));
    }

    private int exportedLength(int branches) throws UnusableInputException {
        String flow = tag(
                "flow", undoable(send("bank", "askRisky"), send("bank", "undo")).repeat(branches));
        return FspExport.of(
                        sketch().shop(catchingAll(flow, "<compensate/>")).read(),
                        false,
                        Limits.none().withStates(1))
                .text()
                .length();
    }
}
