package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.COMPENSATE;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.EXIT;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.is;
import static org.choreogate.integration.builder.Acts.linked;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.pickOrAlarm;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.serveUntil;
import static org.choreogate.integration.builder.Acts.set;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Condition;
import org.junit.jupiter.api.Test;

/** What a process may do: choices, data, faults, and what counts as success. */
class ControlMeaningTest extends Scenario {
    private static final Act DECIDING = perhaps(send("depot", "yes"), send("depot", "no"));

    @Test
    void aPickFollowsTheSenderAndAnIfDoesNot() throws IOException {
        assertThat(rules(shopAndDepot(DECIDING, pick(on("shop", "yes", EMPTY), on("shop", "no", EMPTY)))))
                .isEmpty();
        assertThat(rules(shopAndDepot(DECIDING, perhaps(receive("shop", "yes"), receive("shop", "no")))))
                .containsExactly("deadlock");
    }

    @Test
    void anAlarmMayFireBeforeAnyMessage() throws IOException {
        assertThat(rules(shopAndDepot(pickOrAlarm(on("depot", "done", EMPTY), EMPTY), send("shop", "done"))))
                .containsExactly("orphan-message");
    }

    @Test
    void withinAnInstanceTheShorterOfTwoAlarmsFiresFirst() throws IOException {
        shopAndDepot(scope(Act.Basic.WAIT).onAlarm(send("depot", "hurry")), receive("shop", "hurry"))
                .writeTo(folder);

        assertThat(rulesAfterEdit("shop.bpel", "<wait>\n<for>'PT1M'", "<wait>\n<for>'PT1H'"))
                .isEmpty();
        assertThat(rulesAfterEdit("shop.bpel", "'PT1H'", "'PT1S'")).containsExactly("deadlock");
    }

    @Test
    void allLinksOfASourceAreDecidedBeforeATargetChangesWhatTheyTest() throws IOException {
        Act exclusive = flow(
                List.of("first", "later"),
                linked(EMPTY).before("first", new Condition.Flag("seen", false)).before("later", is("seen")),
                linked(set("seen", true)).after("first"),
                linked(EXIT).after("later"));

        assertThat(rules(shop(exclusive))).isEmpty();
    }

    @Test
    void aDeadLinkIsSetAlsoWhenTheFlowOfTheLinkBeforeItHasEnded() throws IOException {
        Act taken = linked(EMPTY).before("inner", Condition.Fixed.TRUE);
        Act dead = linked(EMPTY).after("inner").before("outer", Condition.Fixed.TRUE);
        Act inner = flow(List.of("inner"), new Act.If(Condition.Fixed.TRUE, taken, dead));

        assertThat(rules(shop(flow(List.of("outer"), inner, linked(EMPTY).after("outer")))))
                .isEmpty();
    }

    @Test
    void aScopeThatHasFaultedSkipsItsTerminationHandlerWhileTheScopeRoundItRunsItsOwn() throws IOException {
        Act inner = scope(sequence(set("begun", true), raise("inner"))).onTermination(set("tidied", true));
        Act checking = new Act.If(is("begun"), new Act.If(is("tidied"), EMPTY, EXIT), EMPTY);

        assertThat(rules(shop(scope(flow(scope(inner).onTermination(checking), raise("outer")))
                        .catchingAll(EMPTY))))
                .containsExactly("missing-reply");
    }

    @Test
    void anEventCanBeTakenWhileAnEarlierHandlerIsAboutToExit() throws IOException {
        Act depot = scope(receive("shop", "close")).onEvent(on("shop", "ask", sequence(reply("shop", "ask"), EXIT)));
        Act shop = sequence(call("depot", "ask"), call("depot", "ask"), send("depot", "close"));

        assertThat(rules(shopAndDepot(shop, depot))).contains("missing-reply");
    }

    @Test
    void aLoopOverAFlagEndsExactlyWhenTheFlagSaysSo() throws IOException {
        Act shop = sequence(new Act.While(Condition.Free.UNKNOWN, call("depot", "item")), send("depot", "close"));
        Act depot = serveUntil("open", on("shop", "item", reply("shop", "item")), on("shop", "close", EMPTY));

        assertThat(rules(shopAndDepot(shop, depot))).isEmpty();
    }

    @Test
    void countersWithConstantBoundsAreCounted() throws IOException {
        Act three = new Act.ForEach(3, false, scope(send("depot", "item")));

        assertThat(rules(shopAndDepot(three, new Act.ForEach(3, false, scope(receive("shop", "item"))))))
                .isEmpty();
        assertThat(rulesAfterEdit("depot.bpel", "Value>3<", "Value>4<")).containsExactly("deadlock");
        assertThat(rulesAfterEdit("depot.bpel", "Value>4<", "Value>2<")).containsExactly("orphan-message");
    }

    @Test
    void aTestOfAnUnchangedValueKeepsItsOutcome() throws IOException {
        Act early = new Act.If(Condition.Fixed.TRUE, send("depot", "done"), EMPTY);
        Act late = new Act.If(Condition.Fixed.TRUE, EMPTY, send("depot", "done"));
        shopAndDepot(sequence(early, Act.Basic.WAIT, late), receive("shop", "done"))
                .writeTo(folder);
        String change = "<assign><copy><from>$note.key</from><to variable='note' part='text'/></copy></assign>";

        assertThat(rulesAfterEdit("shop.bpel", "true()", "string-length($note.text) > 9"))
                .isEmpty();
        assertThat(rulesAfterEdit("shop.bpel", "<wait>", change + "<wait>"))
                .containsExactly("deadlock", "orphan-message");
    }

    @Test
    void aLiteralSteersThePartnerThatItTravelsTo() throws IOException {
        Act depot = sequence(receive("shop", "order"), new Act.If(Condition.Fixed.TRUE, send("shop", "done"), EMPTY));
        shopAndDepot(sequence(EMPTY, send("depot", "order"), receive("depot", "done")), depot)
                .writeTo(folder);
        Checks.edit(
                folder.resolve("shop.bpel"),
                "<empty/>",
                "<assign><copy><from>'rush'</from><to variable='note' part='text'/></copy></assign>");

        assertThat(rulesAfterEdit("depot.bpel", "true()", "$note.text = 'rush'"))
                .isEmpty();
        assertThat(rulesAfterEdit("shop.bpel", "'rush'", "'slow'")).containsExactly("deadlock");
    }

    @Test
    void anUncaughtFaultGivesTheCallerAnUndeclaredOne() throws IOException {
        Act depot = sequence(start("shop", "count"), perhaps(reply("shop", "count"), raise("broken")));
        Act asking = call("depot", "count");

        assertThat(rules(shop(scope(asking).catchingAll(EMPTY)).process("depot", depot)))
                .containsExactly("unhandled-fault");
        assertThat(rules(shop(scope(asking).catchingAll(EXIT)).process("depot", depot)))
                .contains("missing-reply");
    }

    @Test
    void failuresShowWhatAnOutageWouldLeaveHanging() throws IOException {
        shopAndDepot(receive("depot", "done"), sequence(call("carrier", "collect"), send("shop", "done")))
                .writeTo(folder);

        assertThat(Checks.check(folder, false).verdict()).isEqualTo(Verdict.PASS);
        assertThat(Checks.rules(Checks.check(folder, true))).contains("deadlock");
    }

    @Test
    void defaultCompensationRunsAgainstTheControlDependenciesAndOtherwiseInAnyOrder() throws IOException {
        Act first = scope(EMPTY).undoneBy(call("depot", "undoFirst"));
        Act second = scope(EMPTY).undoneBy(call("depot", "undoSecond"));
        Act depot = sequence(
                receive("shop", "undoSecond"),
                reply("shop", "undoSecond"),
                receive("shop", "undoFirst"),
                reply("shop", "undoFirst"));

        assertThat(rules(shopAndDepot(undone(sequence(first, second)), depot))).isEmpty();
        assertThat(rules(shopAndDepot(undone(sequence(second, first)), depot))).containsExactly("deadlock");
        assertThat(rules(shopAndDepot(undone(flow(first, second)), depot))).containsExactly("deadlock");
    }

    @Test
    void aLoopThatCanEndIsFine() throws IOException {
        assertThat(rules(shop(new Act.While(Condition.Free.UNKNOWN, call("bank", "poll")))))
                .isEmpty();
    }

    @Test
    void anExtensionThatMustBeUnderstoodIsNeverAPass() throws IOException {
        Path process = shop(EMPTY).writeTo(folder).resolve("shop.bpel");
        Checks.edit(
                process,
                "<import namespace='urn:built:messages'",
                "<extensions><extension namespace='urn:vendor' mustUnderstand='yes'/></extensions><import namespace='urn:built:messages'");

        Result result = Checks.check(folder);

        assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(result.unfinished()).singleElement().asString().contains("shop.bpel:", "urn:vendor");
    }

    private static Act undone(Act work) {
        return scope(sequence(work, raise("stop"))).catchingAll(COMPENSATE);
    }
}
