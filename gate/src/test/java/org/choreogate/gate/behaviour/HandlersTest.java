package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.START;
import static org.choreogate.gate.behaviour.Sketch.catchingAll;
import static org.choreogate.gate.behaviour.Sketch.each;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.on;
import static org.choreogate.gate.behaviour.Sketch.onEvent;
import static org.choreogate.gate.behaviour.Sketch.pause;
import static org.choreogate.gate.behaviour.Sketch.raise;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.serve;
import static org.choreogate.gate.behaviour.Sketch.tag;
import static org.choreogate.gate.behaviour.Sketch.undoable;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandlersTest {
    @TempDir
    Path folder;

    private Sketch pair(String shop, String depot) {
        return new Sketch(folder).pair(shop, depot);
    }

    @Test
    void eachRoundIsCompensatedOnceLastFirstWithItsOwnCounter() {
        String round = undoable("<empty/>", when("$i = 1", send("depot", "askFirst"), send("depot", "askLater")));
        String shop = catchingAll(sequence(each(false, "3", round), raise("stop")), "<compensate/>");
        assertThat(pair(shop, sequence(serve("shop", "askLater"), serve("shop", "askLater"), serve("shop", "askFirst")))
                        .problems())
                .isEmpty();
        assertThat(pair(shop, sequence(serve("shop", "askLater"), serve("shop", "askFirst")))
                        .problems())
                .containsExactly("deadlock");
    }

    @Test
    void anUnknownNumberOfCompensatedRoundsIsCheckedToABound() {
        String shop = catchingAll(
                sequence(loop("t:more()", undoable("<empty/>", send("depot", "askUndo"))), raise("stop")),
                sequence("<compensate/>", send("depot", "close")));
        String depot = sequence(
                let("$flag", "true()"),
                loop(
                        "$flag",
                        tag(
                                "pick",
                                on("shop", "askUndo", reply("shop", "askUndo")),
                                on("shop", "close", let("$flag", "false()")))));
        assertThat(pair(shop, depot).problems()).containsExactly("bounded-check");
    }

    @Test
    void roundsWhoseCompensationOnlyCallsOpenPartnersNeedNoBound() {
        Sketch sketch = new Sketch(folder)
                .shop(catchingAll(
                        loop("t:more()", undoable(send("hotel", "askRisky"), send("hotel", "askUndo"))),
                        "<compensate/>"));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void linksOrderCompensationAndTheirAbsenceDoesNot() {
        String first = undoable("<empty/>", send("depot", "askFirst"));
        String second = undoable("<empty/>", send("depot", "askSecond"));
        String linked = tag(
                "flow",
                "<links><link name='l'/></links>",
                tag("sequence", "<sources><source linkName='l'/></sources>", first),
                tag("sequence", "<targets><target linkName='l'/></targets>", second));
        String inOrder = sequence(serve("shop", "askFirst"), serve("shop", "askSecond"));
        assertThat(pair(catchingAll(sequence(linked, raise("stop")), "<compensate/>"), inOrder)
                        .problems())
                .containsExactly("deadlock");
        String unordered = catchingAll(sequence(tag("flow", first, second), raise("stop")), "<compensate/>");
        assertThat(pair(unordered, inOrder).problems()).containsExactly("deadlock");
        assertThat(pair(unordered, tag("flow", serve("shop", "askFirst"), serve("shop", "askSecond")))
                        .problems())
                .isEmpty();
    }

    @Test
    void rethrowPassesOnTheFaultThatWasCaught() {
        String inner = catchingAll(
                when(
                        "t:which()",
                        sequence(send("depot", "left"), raise("a")),
                        sequence(send("depot", "right"), raise("b"))),
                "<rethrow/>");
        String shop = tag(
                "scope",
                tag(
                        "faultHandlers",
                        "<catch faultName='t:a'>" + send("depot", "a") + "</catch>",
                        "<catch faultName='t:b'>" + send("depot", "b") + "</catch>"),
                inner);
        assertThat(pair(
                                shop,
                                tag(
                                        "pick",
                                        on("shop", "left", receive("shop", "a")),
                                        on("shop", "right", receive("shop", "b"))))
                        .problems())
                .isEmpty();
    }

    @Test
    void aCatchByNameAndTypeBeatsOneByNameWhichBeatsOneByType() {
        String byType = "<catch faultVariable='f' faultMessageType='t:m'>" + send("depot", "type") + "</catch>";
        String byName = "<catch faultName='t:a'>" + send("depot", "name") + "</catch>";
        String byElement =
                "<catch faultName='t:a' faultVariable='f' faultElement='t:e'>" + send("depot", "both") + "</catch>";
        String body = "<throw faultName='t:a' faultVariable='in'/>";
        assertThat(pair(tag("scope", tag("faultHandlers", byType, byName, byElement), body), receive("shop", "both"))
                        .problems())
                .isEmpty();
        assertThat(pair(tag("scope", tag("faultHandlers", byType, byName), body), receive("shop", "name"))
                        .problems())
                .isEmpty();
        assertThat(pair(tag("scope", tag("faultHandlers", byType), body), receive("shop", "type"))
                        .problems())
                .isEmpty();
    }

    @Test
    void aProcessLevelHandlerThatForgetsTheReplyIsAMissingReply() {
        Sketch sketch = new Sketch(folder)
                .process(
                        "shop",
                        catchingAll(
                                sequence(
                                        START.replace("start", "askStart"),
                                        send("bank", "askRisky"),
                                        reply("client", "askStart")),
                                "<empty/>"));
        assertThat(sketch.problems()).containsExactly("missing-reply");
    }

    @Test
    void anUncaughtFaultReachesTheCallerAndIsReportedOnce() {
        Sketch sketch = pair(send("depot", "askStock"), sequence(receive("shop", "askStock"), raise("broken")));
        assertThat(sketch.problems()).containsExactly("unhandled-fault");
        assertThat(sketch.only("unhandled-fault").message()).contains("depot", "broken");
    }

    @Test
    void aTerminationHandlerRunsBeforeTheFaultHandler() {
        String victim = tag(
                "scope",
                tag("terminationHandler", send("depot", "askAbort")),
                sequence(send("depot", "ready"), receive("depot", "never")));
        String shop = catchingAll(
                tag("flow", victim, sequence(receive("depot", "stop"), raise("stop"))), send("depot", "askAfter"));
        assertThat(pair(
                                shop,
                                sequence(
                                        receive("shop", "ready"),
                                        send("shop", "stop"),
                                        serve("shop", "askAbort"),
                                        serve("shop", "askAfter")))
                        .problems())
                .isEmpty();
    }

    @Test
    void aRunningFaultHandlerFinishesAndThenItsThreadStops() {
        String busy = sequence(
                catchingAll(
                        raise("own"), sequence(send("depot", "ready"), receive("depot", "go"), send("depot", "done"))),
                receive("depot", "never"));
        String shop = catchingAll(tag("flow", busy, sequence(receive("depot", "stop"), raise("stop"))), "<empty/>");
        assertThat(pair(
                                shop,
                                sequence(
                                        receive("shop", "ready"),
                                        send("shop", "stop"),
                                        send("shop", "go"),
                                        receive("shop", "done")))
                        .problems())
                .isEmpty();
    }

    @Test
    void aCompletionConditionTerminatesTheOtherBranches() {
        String branch = tag("scope", when("$i = 1", send("depot", "ship"), receive("depot", "never")));
        assertThat(pair(
                                each(
                                        true,
                                        "2",
                                        "<completionCondition><branches>1</branches></completionCondition>" + branch),
                                receive("shop", "ship"))
                        .problems())
                .isEmpty();
        assertThat(pair(each(true, "2", branch), receive("shop", "ship")).problems())
                .containsExactly("deadlock");
    }

    @Test
    void aSerialCompletionConditionEndsTheLoopEarly() {
        String shop = each(
                false,
                "5",
                "<completionCondition><branches>2</branches></completionCondition>"
                        + tag("scope", send("depot", "item")));
        assertThat(pair(shop, sequence(receive("shop", "item"), receive("shop", "item")))
                        .problems())
                .isEmpty();
    }

    @Test
    void constantDurationsThatStartTogetherFireInOrder() {
        String alarm = "<eventHandlers><onAlarm><for>'PT1M'</for><scope>" + send("depot", "ship")
                + "</scope></onAlarm></eventHandlers>";
        assertThat(pair(tag("scope", alarm, pause("PT1H")), receive("shop", "ship"))
                        .problems())
                .isEmpty();
        assertThat(pair(tag("scope", alarm, pause("PT1S")), receive("shop", "ship"))
                        .problems())
                .containsExactly("deadlock");
    }

    @Test
    void whatFollowsAShortWaitComesBeforeALongOneEnds() {
        String race = tag(
                "flow",
                sequence(pause("PT1S"), let("$n", "1"), raise("stop")),
                sequence(pause("PT5S"), send("depot", "ship")));
        assertThat(pair(catchingAll(race, send("depot", "ship")), receive("shop", "ship"))
                        .problems())
                .isEmpty();
        String alarm = "<eventHandlers><onAlarm><for>'PT1M'</for><scope><exit/></scope></onAlarm></eventHandlers>";
        assertThat(pair(sequence(tag("scope", alarm, pause("PT1S")), send("depot", "ship")), receive("shop", "ship"))
                        .problems())
                .isEmpty();
    }

    @Test
    void aBusyLoopDoesNotHoldUpALongerWait() {
        String race = tag(
                "flow", sequence(pause("PT1S"), loop("true()", "<empty/>")), sequence(pause("PT5S"), raise("stop")));
        assertThat(new Sketch(folder).shop(catchingAll(race, "<empty/>")).problems())
                .isEmpty();
    }

    @Test
    void theLinksOutOfOtherHandlersDieWhenOneIsChosen() {
        String unused = "<catch faultName='t:other'><empty><sources><source linkName='l'/></sources></empty></catch>";
        String scope =
                tag("scope", tag("faultHandlers", unused, tag("catchAll", receive("depot", "done"))), raise("stop"));
        String after = tag(
                "sequence",
                "<targets><joinCondition>not($l)</joinCondition><target linkName='l'/></targets>",
                send("depot", "go"));
        assertThat(pair(
                                tag("flow", "<links><link name='l'/></links>", scope, after),
                                sequence(receive("shop", "go"), send("shop", "done")))
                        .problems())
                .isEmpty();
    }

    @Test
    void compensationThatIsCancelledWhileItFailsStillEnds() {
        String failing = undoable("<empty/>", tag("flow", "<empty/>", raise("one")));
        Sketch sketch =
                new Sketch(folder).shop(tag("flow", failing, undoable("<empty/>", raise("other"))), raise("stop"));
        assertThat(sketch.problems()).containsOnly("unhandled-fault");
    }

    @Test
    void onlyTheEarliestAlarmOfAPickFires() {
        String pick = tag(
                "pick",
                on("depot", "never", "<empty/>"),
                "<onAlarm><for>'P2D'</for><empty/></onAlarm>",
                "<onAlarm><for>'P1D'</for>" + send("depot", "ship") + "</onAlarm>");
        assertThat(pair(pick, receive("shop", "ship")).problems()).isEmpty();
    }

    @Test
    void twoEventsAreHandledAtOnce() {
        String depot = tag(
                "scope",
                onEvent("shop", "item", sequence(send("shop", "taken"), send("shop", "askGo"))),
                receive("shop", "close"));
        String shop = sequence(
                send("depot", "item"),
                send("depot", "item"),
                receive("depot", "taken"),
                receive("depot", "taken"),
                serve("depot", "askGo"),
                serve("depot", "askGo"),
                send("depot", "close"));
        assertThat(pair(shop, depot).problems()).isEmpty();
    }

    @Test
    void anOpenClientsEventsNeedNoBoundIfTheirHandlerStandsAlone() {
        Sketch sketch = new Sketch(folder)
                .shop(tag(
                        "scope",
                        onEvent("client", "cancel", let("$flag", "true()")),
                        sequence(send("bank", "askRate"), when("$flag", "<empty/>"))));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void aDeadLinkWaitsForWhatItsSourceDependsOn() {
        String shop = tag(
                "flow",
                "<links><link name='a'/><link name='b'/></links>",
                tag("sequence", "<sources><source linkName='a'/></sources>", send("depot", "askFirst")),
                when(
                        "false()",
                        "<empty><targets><target linkName='a'/></targets><sources><source linkName='b'/></sources></empty>"),
                tag(
                        "sequence",
                        "<targets><joinCondition>not($b)</joinCondition><target linkName='b'/></targets>",
                        send("depot", "askSecond")));
        Sketch sketch = pair(shop, tag("flow", serve("shop", "askFirst"), serve("shop", "askSecond")));
        assertThat(sketch.rules(
                                "property ORDER = (output_shop_depot_askFirst -> invoke_shop_depot_askSecond -> ORDER).")
                        .problems())
                .isEmpty();
    }

    @Test
    void oneOutageShowsWhatItLeavesHanging() {
        String depot = sequence(send("bank", "askRate"), send("shop", "done"));
        assertThat(pair(receive("depot", "done"), depot).problems()).isEmpty();
        assertThat(pair(receive("depot", "done"), depot).withFailures().problems())
                .contains("deadlock");
    }

    @Test
    void aHandlerThatMakesUpForAnOutageIsNotHitByASecond() {
        Sketch sketch = new Sketch(folder)
                .process(
                        "shop",
                        START.replace("start", "askStart"),
                        catchingAll(send("bank", "askRate"), send("log", "note")),
                        reply("client", "askStart"));
        assertThat(sketch.withFailures().problems()).isEmpty();
    }
}
