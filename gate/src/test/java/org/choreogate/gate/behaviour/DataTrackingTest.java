package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.each;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.serve;
import static org.choreogate.gate.behaviour.Sketch.tag;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import java.util.List;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataTrackingTest {
    private static final String SHIP = send("depot", "ship");
    private static final String TAKE = receive("shop", "ship");

    @TempDir
    Path folder;

    private List<String> shipsExactlyOnce(String... steps) {
        return new Sketch(folder).pair(sequence(steps), TAKE).problems();
    }

    @Test
    void complementaryComparisonsOfAnUnknownNumberCoverEveryCase() {
        assertThat(shipsExactlyOnce(when("$in.body/amount < 100", SHIP), when("$in.body/amount >= 100", SHIP)))
                .isEmpty();
    }

    @Test
    void comparisonsThatLeaveAGapDoNot() {
        assertThat(shipsExactlyOnce(when("$in.body/amount <= 100", SHIP), when("$in.body/amount >= 101", SHIP)))
                .containsExactly("deadlock");
    }

    @Test
    void wholeNumbersHaveNoGapBetweenNeighbours() {
        assertThat(shipsExactlyOnce(when("$in.body/count <= 100", SHIP), when("$in.body/count >= 101", SHIP)))
                .isEmpty();
    }

    @Test
    void anEnumerationTakesOnlyItsOwnValues() {
        assertThat(shipsExactlyOnce(when("$in.body/colour = 'red'", SHIP), when("$in.body/colour = 'blue'", SHIP)))
                .isEmpty();
    }

    @Test
    void freeTextMayBeNeitherConstant() {
        assertThat(shipsExactlyOnce(when("$in.body/value = 'red'", SHIP), when("$in.body/value = 'blue'", SHIP)))
                .containsExactly("deadlock");
    }

    @Test
    void anyTestOfAnUnchangedValueKeepsItsOutcome() {
        assertThat(shipsExactlyOnce(
                        when("count($in.body/*[2]) > $n", SHIP), when("not(count($in.body/*[2])>$n)", SHIP)))
                .isEmpty();
    }

    @Test
    void aWriteBetweenTwoTestsFreesTheSecond() {
        assertThat(shipsExactlyOnce(
                        when("count($answer.body/*) > 2", SHIP),
                        send("bank", "askRate"),
                        when("count($answer.body/*) <= 2", SHIP)))
                .containsExactlyInAnyOrder("deadlock", "orphan-message");
    }

    @Test
    void anExtensionFunctionMayAnswerDifferentlyEachTime() {
        assertThat(shipsExactlyOnce(when("t:late($in.body)", SHIP), when("not(t:late($in.body))", SHIP)))
                .contains("deadlock");
    }

    @Test
    void aCopyOfAnUnknownValueAgreesWithItsOriginal() {
        assertThat(shipsExactlyOnce(
                        let("$text", "$in.body/value"), when("$text = 'a'", SHIP), when("$in.body/value != 'a'", SHIP)))
                .isEmpty();
    }

    @Test
    void functionsOfKnownValuesAreEvaluated() {
        assertThat(shipsExactlyOnce(
                        let("$text", "concat('ex', 'press')"),
                        let("$n", "7"),
                        when("starts-with($text, 'exp') and $n mod 2 = 1", SHIP)))
                .isEmpty();
    }

    @Test
    void aCounterPastItsConstantsStaysPastThem() {
        assertThat(shipsExactlyOnce(
                        let("$n", "0"),
                        tag(
                                "repeatUntil",
                                sequence(let("$n", "$n + 1"), when("$n = 1", SHIP)),
                                "<condition>t:done()</condition>")))
                .isEmpty();
    }

    @Test
    void aTallyOfRequestsTellsHowManyCallbacksToAwait() {
        Sketch sketch = new Sketch(folder)
                .shop(
                        let("$n", "0"),
                        loop("t:more()", send("depot", "open"), let("$n", "$n + 1")),
                        loop("$n > 0", receive("depot", "done"), let("$n", "$n - 1")))
                .process("depot", open("shop"), send("shop", "done"));
        assertThat(sketch.problems()).containsOnly("bounded-check");
    }

    @Test
    void aTestOfAnExactCounterIsNoAssumption() {
        Finding deadlock = new Sketch(folder)
                .pair(sequence(let("$n", "0"), loop("$n < 3", let("$n", "$n + 1")), when("$n = 2", SHIP)), TAKE)
                .only("deadlock");
        assertThat(deadlock.assumes()).isEmpty();
    }

    @Test
    void parallelIncrementsLoseNothing() {
        String increment = let("$n", "$n + 1");
        assertThat(shipsExactlyOnce(let("$n", "0"), tag("flow", increment, increment, increment), when("$n = 3", SHIP)))
                .isEmpty();
    }

    @Test
    void isolatedScopesDoNotInterleaveOnASharedVariable() {
        String body = sequence(let("$limit", "$n"), let("$n", "$limit + 1"));
        String isolated = "<scope isolated='yes'>" + body + "</scope>";
        assertThat(shipsExactlyOnce(let("$n", "0"), tag("flow", isolated, isolated), when("$n = 2", SHIP)))
                .isEmpty();
        assertThat(shipsExactlyOnce(let("$n", "0"), tag("flow", body, body), when("$n = 2", SHIP)))
                .containsExactly("deadlock");
    }

    @Test
    void aBoundThatTravelsInAMessageGovernsThePartnersLoop() {
        Sketch sketch = new Sketch(folder)
                .shop(
                        let("$out.body/count", "5"),
                        send("depot", "open"),
                        let("$n", "0"),
                        let("$limit", "5"),
                        loop("$n < $limit", send("depot", "item"), let("$n", "$n + 1")))
                .process(
                        "depot",
                        open("shop"),
                        let("$limit", "$in.body/count"),
                        each(false, "$limit", tag("scope", receive("shop", "item"))));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void bothPartnersSeeOneValueOfAForwardedField() {
        Sketch sketch = new Sketch(folder)
                .shop(
                        let("$out.body", "$in.body"),
                        send("depot", "open"),
                        when("$in.body/value = 'rush'", receive("depot", "eta")))
                .process("depot", open("shop"), when("$in.body/value = 'rush'", send("shop", "eta")));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void aLiteralInAReplyEndsTheCallersLoop() {
        Sketch sketch = new Sketch(folder)
                .pair(
                        tag(
                                "repeatUntil",
                                send("depot", "askNext"),
                                "<condition>$answer.body/value = 'last'</condition>"),
                        sequence(
                                let("$out.body/value", "'more'"),
                                serve("shop", "askNext"),
                                let("$out.body/value", "'last'"),
                                serve("shop", "askNext")));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void loopsOverOneUnknownBoundRunEquallyOften() {
        String bound = "count($out.body/*)";
        Sketch sketch = new Sketch(folder)
                .shop(
                        each(false, bound, tag("scope", send("depot", "open"))),
                        each(false, bound, tag("scope", receive("depot", "done"))))
                .process("depot", open("shop"), send("shop", "done"));
        assertThat(sketch.problems()).containsOnly("bounded-check");
    }

    @Test
    void aFindingListsWhatItAssumesAndNotWhatIsKnown() {
        Finding deadlock = new Sketch(folder)
                .pair(sequence(let("$flag", "true()"), when("$flag", when("$in.body/value = 'a'", SHIP))), TAKE)
                .only("deadlock");
        assertThat(deadlock.assumes()).extracting(Remark::text).containsExactly("$in.body/value = 'a'");
        assertThat(deadlock.decisions())
                .extracting(Remark::text)
                .containsExactly("shop finds $flag to be true", "shop finds $in.body/value = 'a' to be false");
    }
}
