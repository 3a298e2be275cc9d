package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.catchingAll;
import static org.choreogate.gate.behaviour.Sketch.each;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.on;
import static org.choreogate.gate.behaviour.Sketch.onEvent;
import static org.choreogate.gate.behaviour.Sketch.open;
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
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can repeat without end and is still checked exactly, each beside its nearest kin that cannot be. */
class ExactBoundsTest {
    private static final String MORE = "t:more()";
    private static final String OPEN = send("depot", "open");
    private static final String CLOSE = send("depot", "close");
    private static final String UNDO = send("depot", "askUndo");
    private static final String SERVICE = sequence(
            "<receive partnerLink='shop' operation='askUndo' variable='in' createInstance='yes'/>",
            reply("shop", "askUndo"));
    private static final String ADD = let("$n", "$n + 1");
    /** Completing with this request open is a missing-reply. */
    private static final String ASKED = receive("client", "ask");

    private static final String ANSWER = reply("client", "ask");

    @TempDir
    Path folder;

    private List<String> sessions(String shop, String... depot) {
        return new Sketch(folder)
                .shop(shop)
                .process("depot", open("shop"), sequence(depot))
                .problems();
    }

    @Test
    void sessionsThatAreClosedBeforeTheNextIsOpenedNeedNoBound() {
        assertThat(sessions(loop(MORE, OPEN, CLOSE), receive("shop", "close"))).isEmpty();
        assertThat(sessions(
                        loop(MORE, OPEN, send("depot", "ask"), CLOSE), serve("shop", "ask"), receive("shop", "close")))
                .isEmpty();
        assertThat(sessions(
                        loop(MORE, OPEN, send("depot", "item"), CLOSE),
                        receive("shop", "item"),
                        send("bank", "askPay"),
                        receive("shop", "close"),
                        send("bank", "paid")))
                .isEmpty();
    }

    @Test
    void aSessionThatMayStayOpenStillHangs() {
        assertThat(sessions(loop(MORE, OPEN, when("t:keen()", CLOSE)), receive("shop", "close")))
                .containsExactlyInAnyOrder("deadlock", "bounded-check");
    }

    @Test
    void twoSessionsThatOverlapGetAnInstanceEach() {
        assertThat(sessions(
                        loop(MORE, OPEN, OPEN, send("depot", "ask"), send("depot", "ask"), CLOSE, CLOSE),
                        serve("shop", "ask"),
                        receive("shop", "close")))
                .isEmpty();
    }

    @Test
    void aSessionThatALaterMessageCanSteerIsCheckedToABound() {
        assertThat(sessions(
                        loop(MORE, OPEN, when("t:keen()", CLOSE, send("depot", "abort"))),
                        tag("pick", on("shop", "close", "<empty/>"), on("shop", "abort", "<empty/>"))))
                .containsOnly("bounded-check");
    }

    private List<String> undoing(String rounds, String depot) {
        return new Sketch(folder)
                .shop(ASKED, catchingAll(sequence(rounds, raise("stop")), sequence("<compensate/>", ANSWER)))
                .process("depot", depot)
                .problems();
    }

    @Test
    void roundsWhoseCompensationOnlyCallsAServiceNeedNoBound() {
        String step = undoable(send("hotel", "askRisky"), UNDO);
        for (String rounds : List.of(
                loop(MORE, step),
                loop(MORE, step, step),
                loop(MORE, loop(MORE, step)),
                each(false, "$in.body/t:count", tag("scope", sequence(step, step))),
                each(false, "$in.body/t:count", tag("scope", when("t:keen()", step))),
                each(true, "$in.body/t:count", tag("scope", step)))) {
            assertThat(undoing(rounds, SERVICE)).as(rounds).isEmpty();
        }
    }

    @Test
    void theServiceIsCalledForARoundInTheMiddle() {
        String rounds = each(false, "9", tag("scope", when("$i = 5", undoable("<empty/>", UNDO))));
        String silent = SERVICE.replace(reply("shop", "askUndo"), "<empty/>");
        assertThat(undoing(rounds, silent)).containsExactly("missing-reply");
        assertThat(undoing(rounds.replace("$i = 5", "$i = 10"), SERVICE)).isEmpty();
    }

    @Test
    void roundsThatLeaveDifferentWorkAreCheckedToABound() {
        String either = when("t:keen()", undoable("<empty/>", UNDO), undoable("<empty/>", sequence(UNDO, UNDO)));
        assertThat(undoing(loop(MORE, either), SERVICE)).containsExactly("bounded-check");
    }

    @Test
    void theCompensationOfAnEarlierRoundCanFaultAfterALaterRoundHas() {
        String booking = undoable(send("hotel", "askRisky"), send("hotel", "askRisky"));
        String shop = catchingAll(each(false, "$in.body/t:count", tag("scope", booking)), "<compensate/>");
        assertThat(new Sketch(folder).shop(shop).problems()).containsExactly("unhandled-fault");
    }

    @Test
    void aHandlerThatExitsInOneRoundOnlyIsFound() {
        String rounds = each(false, "3", undoable("<empty/>", when("$i = 2", "<exit/>")));
        assertThat(undoing(rounds, SERVICE)).containsExactly("missing-reply");
    }

    @Test
    void theCompensationOfAnEarlierEventCanExitAfterALaterEventHasFaulted() {
        String first = sequence(let("$flag", "true()"), undoable("<empty/>", "<exit/>"), reply("client", "askMore"));
        String handler = when("$flag", sequence(reply("client", "askMore"), raise("stop")), first);
        String events = tag("scope", onEvent("client", "askMore", handler), receive("client", "done"));
        Sketch sketch =
                new Sketch(folder).shop(ASKED, let("$flag", "false()"), catchingAll(events, "<compensate/>"), ANSWER);
        assertThat(sketch.problems()).contains("missing-reply");
    }

    private List<String> counting(String handler, String after) {
        return new Sketch(folder)
                .shop(
                        ASKED,
                        let("$n", "0"),
                        tag(
                                "scope",
                                onEvent("client", "add", handler),
                                sequence(receive("client", "done"), let("$n", "0"))),
                        after)
                .problems();
    }

    @Test
    void eventsThatAddToACounterNeedNoBound() {
        assertThat(counting(sequence(ADD, send("bank", "askLog")), when("$n > 5", ANSWER, ANSWER)))
                .isEmpty();
    }

    @Test
    void anyNumberOfEventsCanStillAddOnceTheBodyIsDone() {
        assertThat(counting(ADD, when("$n < 5", ANSWER))).containsExactly("missing-reply");
    }

    @Test
    void eventsThatTestTheCounterBeforeTheyAddCanRace() {
        assertThat(counting(when("$n < 1", ADD), when("$n < 2", ANSWER)))
                .containsExactlyInAnyOrder("missing-reply", "bounded-check");
    }
}
