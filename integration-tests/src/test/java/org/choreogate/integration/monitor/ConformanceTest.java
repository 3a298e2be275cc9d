package org.choreogate.integration.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.choreogate.conformance.Rule.OVERDUE_MESSAGE;
import static org.choreogate.conformance.Rule.UNEXPECTED_MESSAGE;
import static org.choreogate.conformance.Rule.UNFINISHED_CONVERSATION;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.JsonLinesSink;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Violation;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConformanceTest {
    private static final String OPENING = "client>shop:order shop>depot:open";
    private static final String WHOLE = OPENING + " depot>carrier:book depot>shop:shipped client>shop:keep";

    @TempDir
    Path folder;

    private static Composition shop() {
        return new Composition()
                .process(
                        "shop",
                        start("client", "order"),
                        send("depot", "open"),
                        receive("depot", "shipped"),
                        pick(on("client", "keep", EMPTY), on("client", "giveBack", EMPTY)))
                .process("depot", start("shop", "open"), call("carrier", "book"), send("shop", "shipped"));
    }

    private Traffic watch(Composition composition, Options options) throws IOException {
        return new Traffic(composition.writeTo(folder), options);
    }

    private Traffic watch(Composition composition) throws IOException {
        return watch(composition, Options.DEFAULT);
    }

    @Test
    void oneViolationIsOneFindingWithItsHistoryAndWhatWasExpected() throws IOException {
        Traffic traffic = watch(shop()).play("1", WHOLE).play("2", OPENING + " depot>shop:shipped depot>shop:shipped");

        assertThat(traffic.findings).singleElement().satisfies(finding -> {
            assertThat(finding.conversation()).isEqualTo("2");
            assertThat(finding.blame()).isEqualTo("depot");
            assertThat(finding.trace())
                    .extracting(Violation.Step::operation)
                    .containsExactly("order", "open", "shipped");
            assertThat(finding.expected()).extracting(Violation.Step::operation).containsExactly("book");
            assertThat(JsonLinesSink.line(finding))
                    .contains("\"rule\":\"unexpected-message\"")
                    .doesNotContain("Envelope");
        });
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_COMPLETED)).isEqualTo(1);
    }

    @Test
    void aClientMaySendEarlyButNotWhatCanNeverBeTaken() throws IOException {
        Traffic traffic = watch(shop()).play("1", "client>shop:order client>shop:keep shop>depot:open");
        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.play("1", "client>shop:giveBack").rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void aConversationThatBeganEarlierIsNoViolationAndExcusesNoOther() throws IOException {
        Traffic traffic =
                watch(shop()).play("1", WHOLE).play("2", OPENING).play("old", "shop>depot:open depot>carrier:book");
        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.MESSAGES_UNTRACKED)).isEqualTo(2);
        assertThat(traffic.play("2", "depot>shop:shipped").rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void aKeyMayBeUsedAgainOnceItsConversationHasEnded() throws IOException {
        Traffic traffic = watch(shop()).play("1", WHOLE).play("1", WHOLE);
        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_COMPLETED)).isEqualTo(2);
    }

    @Test
    void aMessageThatCouldNotBePlacedExcusesWhatItWouldExplain() throws IOException {
        Traffic traffic = watch(shop()).play("1", OPENING).play("2", OPENING).play("", "depot>carrier:book");
        assertThat(traffic.play("1", "depot>shop:shipped").rules()).isEmpty();
        assertThat(traffic.play("2", "shop>depot:open").rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void anUnobservedLinkMayCarryAnything() throws IOException {
        Traffic traffic = watch(shop().file("choreogate.yaml", "monitor: {unobserved: [depot, shop/shipped]}"));
        traffic.play("1", "client>shop:order depot>carrier:book client>shop:keep")
                .monitor
                .finish(0);
        assertThat(traffic.rules()).isEmpty();
    }

    @Test
    void aRequestMayBeRepeatedOnlyAfterItHasFailed() throws IOException {
        Traffic traffic = watch(shop()).play("1", OPENING);
        traffic.send("depot", "carrier", "book", "1").failed(0);
        traffic.send("depot", "carrier", "book", "1").response(503, Payload.of("<html>down", null), 0);
        assertThat(traffic.play("1", "depot>carrier:book").rules()).isEmpty();
        assertThat(traffic.play("1", "depot>carrier:book").rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void aCallbackMayOvertakeTheAcceptanceOfItsRequest() throws IOException {
        Traffic traffic = watch(shop()).play("1", "client>shop:order");
        Exchange open = traffic.send("shop", "depot", "open", "1");
        traffic.play("1", "depot>carrier:book depot>shop:shipped");
        open.accepted(0);
        assertThat(traffic.rules()).isEmpty();
    }

    @Test
    void onANetworkWhatFollowsAReplyMayOvertakeIt() throws IOException {
        Composition composition = new Composition()
                .process("shop", start("client", "order"), reply("client", "order"), send("depot", "open"));
        for (boolean exact : List.of(false, true)) {
            Traffic traffic = watch(composition, Options.DEFAULT.withExactOrder(exact));
            Exchange order = traffic.send("client", "shop", "order", "1");
            traffic.play("1", "shop>depot:open").answer(order);
            assertThat(traffic.rules()).hasSize(exact ? 1 : 0);
        }
    }

    @Test
    void aRefusedMessageLeavesTheConversationAsItWas() throws IOException {
        Traffic traffic = watch(shop(), Options.DEFAULT.withEnforce(true)).play("1", OPENING);
        assertThat(traffic.send("depot", "shop", "shipped", "1").refusal()).isPresent();
        traffic.play("1", "depot>carrier:book");
        assertThat(traffic.send("depot", "shop", "shipped", "1").refusal()).isEmpty();
        assertThat(traffic.send("depot", "shop", "shipped", "1").refusal()).isPresent();
        assertThat(traffic.monitor.count(Counter.MESSAGES_REFUSED)).isEqualTo(2);
    }

    @Test
    void repliesAndCallbacksThatMissTheirDeadlinesAreOverdueOnce() throws IOException {
        Traffic traffic =
                watch(shop().file("choreogate.yaml", "monitor: {deadlines: {carrier: 2s, shop/shipped: 1m}}"));
        traffic.play("prompt", WHOLE).play("slow", OPENING).send("depot", "carrier", "book", "slow");
        traffic.monitor.sweep(2_000);
        assertThat(traffic.rules()).isEmpty();
        traffic.monitor.sweep(2_001);
        traffic.monitor.finish(60_001);
        assertThat(traffic.rules()).containsExactly(OVERDUE_MESSAGE, OVERDUE_MESSAGE);
        assertThat(traffic.findings).extracting(Violation::blame).containsExactly("carrier", "depot");
    }

    @Test
    void aSilentConversationIsUnfinishedAndAFullTableEvictsTheEndedFirst() throws IOException {
        Traffic traffic = watch(shop(), Options.DEFAULT.withMaxConversations(2).withIdleTimeout(Duration.ofSeconds(1)));
        traffic.play("1", OPENING).play("2", WHOLE).play("3", OPENING);
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_EVICTED)).isZero();
        traffic.play("4", OPENING).play("1", "depot>shop:shipped");
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_EVICTED)).isEqualTo(1);
        traffic.monitor.sweep(1_001);
        assertThat(traffic.rules()).containsExactly(UNFINISHED_CONVERSATION, UNFINISHED_CONVERSATION);
        assertThat(traffic.monitor.openConversations()).isZero();
    }

    @Test
    void withoutAliasesAddressingAndSessionsTieMessagesTogether() throws IOException {
        new Composition()
                .process("shop", start("client", "order"), send("client", "done"))
                .file("choreogate.yaml", "monitor: {deadlines: {client/done: 1s}}")
                .writeTo(folder);
        Path messages = folder.resolve("messages.wsdl");
        Files.writeString(messages, Files.readString(messages).replaceAll("<prop:propertyAlias[^>]*>", ""));
        String session = "<o:%s xmlns:o='http://www.apache.org/ode/type/session'>%s</o:%1$s>";
        for (List<String> headers : List.of(
                List.of("<a:MessageID>ID</a:MessageID>", "<a:RelatesTo>ID</a:RelatesTo>"),
                List.of(
                        session.formatted("callback", "<o:session>ID</o:session>"),
                        session.formatted("session", "ID")))) {
            Traffic traffic = new Traffic(folder, Options.DEFAULT);
            for (String id : List.of("1", "2", "3")) {
                traffic.monitor.request(
                        "shop", Traffic.note(headers.get(0).replace(">ID<", ">" + id + "<"), "order", ""), 0);
            }
            for (String id : List.of("2", "1", "2")) {
                traffic.monitor.request(
                        "client", Traffic.note(headers.get(1).replace(">ID<", ">" + id + "<"), "done", ""), 0);
            }
            traffic.monitor.sweep(2_000);
            assertThat(traffic.rules()).containsExactly(UNEXPECTED_MESSAGE, OVERDUE_MESSAGE);
            assertThat(traffic.findings).extracting(Violation::conversation).containsExactly("2", "3");
        }
    }

    @Test
    void recursionIsFollowedToAnyDepth() throws IOException {
        Traffic traffic = watch(new Composition()
                .process("root", start("client", "run"), call("even", "down"))
                .process(
                        "even",
                        pick(
                                new Act.On(start("root", "down"), sequence(call("odd", "down"), reply("root", "down"))),
                                new Act.On(start("odd", "down"), sequence(call("odd", "down"), reply("odd", "down")))))
                .process("odd", start("even", "down"), either(call("even", "down"), EMPTY), reply("even", "down")));
        Deque<Exchange> stack =
                new ArrayDeque<>(List.of(traffic.play("1", "client>root:run").send("root", "even", "down", "1")));
        for (int depth = 0; depth < 200; depth++) {
            stack.push(traffic.send("even", "odd", "down", "1"));
            traffic.play("1", "odd>adviser:advise");
            if (depth < 199) {
                stack.push(traffic.send("odd", "even", "down", "1"));
            }
        }
        stack.forEach(traffic::answer);
        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED)).isZero();
        assertThat(traffic.play("1", "even>odd:down").rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void aWideFlowIsStillJudged() throws IOException {
        Act[] calls = IntStream.range(0, 30).mapToObj(i -> call("p" + i, "ask")).toArray(Act[]::new);
        Traffic traffic =
                watch(new Composition().process("hub", start("client", "run"), flow(calls), send("client", "done")));
        List<Integer> order = IntStream.range(0, calls.length).boxed().collect(Collectors.toList());
        for (String key : List.of("whole", "twice", "early")) {
            Collections.shuffle(order, new Random(key.hashCode()));
            traffic.play(key, "client>hub:run");
            List<Exchange> asked = order.stream()
                    .map(i -> traffic.send("hub", "p" + i, "ask", key))
                    .toList();
            asked.stream().skip(key.equals("early") ? 1 : 0).forEach(traffic::answer);
            traffic.play(key, key.equals("twice") ? "hub>p7:ask" : "hub>client:done");
        }
        assertThat(traffic.findings).extracting(Violation::conversation).containsExactly("twice", "early");
    }

    @Test
    void branchesThatAllAskOneServiceAreStillJudgedInTheirOtherMessages() throws IOException {
        int width = 70;
        Act[] branches = IntStream.range(0, width)
                .mapToObj(i -> sequence(send("p" + i, "open"), call("advisor", "ask"), send("p" + i, "close")))
                .toArray(Act[]::new);
        Traffic traffic = watch(new Composition().process("hub", start("client", "run"), flow(branches)));
        for (String key : List.of("whole", "unopened")) {
            traffic.play(key, "client>hub:run");
            for (String message : List.of("hub>p%d:open", "hub>advisor:ask", "hub>p%d:close")) {
                IntStream.range(key.equals("unopened") && message.endsWith("open") ? 1 : 0, width)
                        .forEach(i -> traffic.play(key, message.formatted(i)));
            }
        }
        assertThat(traffic.findings)
                .extracting(Violation::conversation, Violation::operation)
                .containsExactly(tuple("unopened", "close"));
    }

    @Test
    void runningConversationsKeepTheirModelThroughAnUpdateAndARestart(@TempDir Path newer) throws IOException {
        Traffic before = watch(shop()).play("old", OPENING);
        shop().process("depot", start("shop", "open"), send("shop", "shipped")).writeTo(newer);
        before.monitor.update(Traffic.model(newer));
        before.play("new", OPENING).send("depot", "carrier", "book", "old");
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        before.monitor.save(saved);

        Traffic after = new Traffic(newer, Options.DEFAULT);
        after.monitor.restore(new ByteArrayInputStream(saved.toByteArray()));
        assertThat(after.monitor.openConversations()).isEqualTo(2);
        after.play("old", "depot>shop:shipped").play("new", "depot>shop:shipped");
        assertThat(before.rules()).isEmpty();
        assertThat(after.rules()).isEmpty();
        after.play("old", "depot>carrier:book").play("new", "depot>shop:shipped");
        assertThat(after.findings).extracting(Violation::conversation).containsExactly("old", "new");
    }

    @Test
    void threadsDoNotDisturbEachOthersConversations() throws IOException {
        Traffic traffic = watch(shop());
        IntStream.range(0, 4_000).parallel().forEach(key -> traffic.play("k" + key, WHOLE));
        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_COMPLETED)).isEqualTo(4_000);
    }

    @Test
    void aLearnedKeyMayBeUsedAgainOnceItsConversationIsOver() throws IOException {
        Traffic traffic = watch(new Composition()
                .process("shop", start("client", "order"), reply("client", "order"), receive("client", "pay")));
        for (String order : List.of("1", "2", "3")) {
            traffic.send("client", "shop", "order", order).response(200, Traffic.note("", "orderResponse", "till"), 0);
            traffic.play("till", "client>shop:pay");
        }

        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED)).isZero();
        assertThat(traffic.play("till", "client>shop:pay").rules()).containsExactly(UNEXPECTED_MESSAGE);
    }
}
