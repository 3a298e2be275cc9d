package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.START;
import static org.choreogate.gate.behaviour.Sketch.catchingAll;
import static org.choreogate.gate.behaviour.Sketch.each;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.pause;
import static org.choreogate.gate.behaviour.Sketch.raise;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.serve;
import static org.choreogate.gate.behaviour.Sketch.tag;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstancesTest {
    @TempDir
    Path folder;

    private Sketch sketch() {
        return new Sketch(folder);
    }

    @Test
    void aQueueGrowsAsDeepAsTheCompositionNeeds() {
        String shop = sequence(each(false, "40", tag("scope", send("depot", "item"))), send("depot", "go"));
        assertThat(sketch().pair(
                                shop,
                                sequence(
                                        receive("shop", "go"),
                                        each(false, "40", tag("scope", receive("shop", "item")))))
                        .problems())
                .isEmpty();
        assertThat(sketch().pair(
                                shop,
                                sequence(
                                        receive("shop", "go"),
                                        each(false, "41", tag("scope", receive("shop", "item")))))
                        .problems())
                .containsExactly("deadlock");
    }

    @Test
    void aQueueWithoutEndIsABoundAndNoDeadlock() {
        String shop = sequence(loop("t:more()", send("depot", "item")), send("depot", "close"));
        assertThat(sketch().pair(shop, sequence(receive("shop", "close"), when("false()", receive("shop", "item"))))
                        .problems())
                .containsExactlyInAnyOrder("bounded-check", "orphan-message");
    }

    @Test
    void messagesOfOnePortKeepTheirOrder() {
        String shop = sequence(
                let("$out.body/value", "'a'"),
                send("depot", "item"),
                let("$out.body/value", "'b'"),
                send("depot", "item"),
                receive("depot", "done"));
        assertThat(sketch().pair(
                                shop,
                                sequence(
                                        receive("shop", "item"),
                                        receive("shop", "item"),
                                        when("$in.body/value = 'b'", send("shop", "done"))))
                        .problems())
                .isEmpty();
    }

    @Test
    void anyNumberOfInstancesThatNeedNobodyIsExact() {
        assertThat(sketch().shop(loop("t:more()", send("log", "open")))
                        .process("log", open("shop"), send("disk", "askWrite"))
                        .problems())
                .isEmpty();
    }

    @Test
    void aSessionInALoopReusesItsInstanceSlot() {
        Sketch sketch = sketch().shop(
                        loop("t:more()", send("depot", "open"), receive("depot", "packed"), receive("depot", "billed")))
                .process(
                        "depot",
                        open("shop"),
                        tag("flow", send("shop", "packed"), send("shop", "billed")),
                        send("log", "note"));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void aPoolGrowsToTheInstancesThatMustRunAtOnce() {
        Sketch sketch = sketch().shop(
                        each(false, "3", tag("scope", sequence(send("depot", "open"), receive("depot", "ready")))),
                        each(false, "3", tag("scope", send("depot", "close"))))
                .process("depot", open("shop"), send("shop", "ready"), receive("shop", "close"));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void aRunningInstanceThatWaitsTakesAStartMessage() {
        assertThat(sketch().pair(
                                sequence(send("depot", "open"), receive("depot", "done")),
                                sequence(let("$n", "1"), receive("shop", "open"), send("shop", "done")))
                        .problems())
                .isEmpty();
    }

    @Test
    void aStartMessageThatNobodyAwaitsMakesAnInstance() {
        assertThat(sketch().pair(send("depot", "open"), sequence(pause("PT1S"), receive("shop", "open")))
                        .problems())
                .containsExactly("deadlock");
    }

    @Test
    void severalStartActivitiesJoinTheirEntriesInOneInstance() {
        String market = tag(
                "flow",
                open("seller").replace("'open'", "'askSell'"),
                open("buyer").replace("'open'", "'askBuy'"));
        Sketch sketch = sketch().process("seller", START, send("market", "askSell"))
                .process("buyer", START, send("market", "askBuy"))
                .process("market", market, reply("seller", "askSell"), reply("buyer", "askBuy"));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void aCallbackReachesTheInstanceThatAskedForIt() {
        Sketch sketch = sketch().shop(
                        let("$out.body/value", "'a'"),
                        send("depot", "open"),
                        let("$out.body/value", "'b'"),
                        send("depot", "open"),
                        receive("depot", "done"),
                        receive("depot", "done"))
                .process(
                        "depot",
                        open("shop"),
                        let("$out.body", "$in.body"),
                        send("worker", "open"),
                        when("$in.body/value = 'a'", receive("worker", "left"), receive("worker", "right")),
                        send("shop", "done"))
                .process(
                        "worker",
                        open("depot"),
                        when("$in.body/value = 'a'", send("depot", "left"), send("depot", "right")));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void theReplyToATerminatedCallerIsDropped() {
        String shop = catchingAll(
                tag("flow", sequence(send("depot", "askSlow")), sequence(receive("depot", "busy"), raise("late"))),
                send("depot", "go"));
        assertThat(sketch().pair(
                                shop,
                                sequence(
                                        receive("shop", "askSlow"),
                                        send("shop", "busy"),
                                        receive("shop", "go"),
                                        reply("shop", "askSlow")))
                        .problems())
                .isEmpty();
    }

    @Test
    void anAssignedPartnerLinkReachesTheProcessWhoseEndpointItGot() {
        String redirect =
                "<assign><copy><from partnerLink='depot' endpointReference='partnerRole'/><to partnerLink='spare'/></copy></assign>";
        Sketch sketch = sketch().process("spare", open("shop").replace("'open'", "'ship'"));
        assertThat(sketch.pair(sequence(redirect, send("spare", "ship")), receive("shop", "ship"))
                        .problems())
                .isEmpty();
        assertThat(sketch.pair(sequence(send("spare", "ship"), redirect), receive("shop", "ship"))
                        .problems())
                .containsExactly("deadlock");
    }

    @Test
    void aProcessThatNoRunStartsIsCheckedAlone() {
        Sketch sketch = sketch().shop(when("false()", send("depot", "askOpen")))
                .process("depot", open("shop").replace("'open'", "'askOpen'"));
        assertThat(sketch.only("missing-reply").parties()).contains("depot");
    }

    @Test
    void anOpenClientRepeatsAnUnansweredRequestOnlyIfNothingElseCanHappen() {
        String first = receive("client", "askItem");
        assertThat(sketch().shop(
                                first,
                                tag("flow", sequence(send("bank", "askRate"), reply("client", "askItem")), first),
                                reply("client", "askItem"))
                        .problems())
                .isEmpty();
        assertThat(sketch().shop(first, first, reply("client", "askItem")).problems())
                .containsExactly("conflicting-request");
    }

    @Test
    void aCallbackThatOnlySomeRunsSendIsMissing() {
        assertThat(sketch().shop(when("t:ok()", send("client", "done"))).problems())
                .containsExactly("missing-callback");
        assertThat(sketch().shop(when("t:ok()", send("client", "done"), send("client", "sorry")))
                        .problems())
                .isEmpty();
    }

    @Test
    void aLoopWithoutEndIsANoteOnlyIfItIsMeantAndStarvesNobody() {
        String service = loop("true()", serve("client", "askItem"));
        assertThat(sketch().shop(service).problems()).isEmpty();
        assertThat(sketch().shop(service).only("endless-service").parties()).containsExactly("shop");
        assertThat(sketch().pair(service, receive("shop", "close")).problems()).containsExactly("no-termination");
    }

    @Test
    void aFlagThatNothingClearsIsNoTermination() {
        assertThat(sketch().shop(let("$flag", "true()"), loop("$flag", serve("client", "askItem")))
                        .problems())
                .containsExactly("no-termination");
    }

    @Test
    void aServiceLoopThatOutlivesItsCallerIsNoDeadlock() {
        assertThat(sketch().pair(send("depot", "askItem"), loop("true()", serve("shop", "askItem")))
                        .problems())
                .isEmpty();
    }
}
