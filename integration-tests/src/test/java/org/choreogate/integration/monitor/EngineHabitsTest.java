package org.choreogate.integration.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.conformance.Rule.OVERDUE_MESSAGE;
import static org.choreogate.conformance.Rule.UNEXPECTED_MESSAGE;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.gate.monitor.Replay;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apache ODE does not wait for its one-way messages, and calls its own processes directly. */
class EngineHabitsTest {
    private static final long LATER = 60_000;
    private static final Composition SHOP = new Composition()
            .process(
                    "shop",
                    start("client", "order"),
                    send("depot", "open"),
                    new Act.If(Condition.Free.UNKNOWN, send("depot", "wrap"), EMPTY),
                    send("depot", "fill"),
                    reply("client", "order"),
                    send("depot", "close"));
    private static final Composition WIRED = new Composition()
            .process("shop", start("client", "order"), call("bank", "pay"), call("carrier", "book"))
            .process("bank", start("shop", "pay"), reply("shop", "pay"));

    @TempDir
    Path folder;

    private Traffic watch(Composition composition, Options options) throws IOException {
        return new Traffic(composition.writeTo(folder), options);
    }

    private static Exchange fromOde(Traffic traffic, String from, String to, String operation, String key) {
        Exchange exchange = traffic.monitor.request(
                Traffic.path(from, to),
                Traffic.note("<a:Action></a:Action><a:To>http://engine/</a:To>", operation, key),
                traffic.time);
        if (exchange.refusal().isEmpty()) {
            traffic.answer(exchange);
        }
        return exchange;
    }

    private static Exchange toDepot(Traffic traffic, String operation, String key) {
        return fromOde(traffic, "shop", "depot", operation, key);
    }

    @Test
    void oneWayMessagesAndAReplyMayComeInAnyOrderEvenUnderEnforcement() throws IOException {
        Traffic traffic = watch(SHOP, Options.DEFAULT.withEnforce(true));
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            String key = "order" + round;
            Exchange order = traffic.send("client", "shop", "order", key);
            List<Runnable> messages = new ArrayList<>(List.of(() -> traffic.answer(order)));
            for (String operation : List.of("wrap", "open", "fill", "close").subList(round % 2, 4)) {
                messages.add(() -> toDepot(traffic, operation, key));
            }
            Collections.shuffle(messages, random);
            messages.forEach(Runnable::run);
        }
        traffic.monitor.sweep(LATER);

        assertThat(traffic.findings).isEmpty();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_COMPLETED)).isEqualTo(300);
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED)).isZero();
    }

    @Test
    void aSkippedMessageIsReportedOnceWhenItHasNotComeEvenAfterARestart() throws IOException {
        Traffic before = watch(SHOP, Options.DEFAULT);
        Exchange order = before.send("client", "shop", "order", "1");
        toDepot(before, "fill", "1");
        before.answer(order);
        toDepot(before, "close", "1");
        assertThat(before.rules()).isEmpty();
        assertThat(before.monitor.count(Counter.CONVERSATIONS_COMPLETED)).isZero();
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        before.monitor.save(saved);
        Traffic after = watch(SHOP, Options.DEFAULT);
        after.monitor.restore(new ByteArrayInputStream(saved.toByteArray()));

        for (Traffic traffic : List.of(before, after)) {
            traffic.monitor.sweep(LATER);
            assertThat(traffic.rules()).containsExactly(UNEXPECTED_MESSAGE);
            assertThat(traffic.findings.get(0).message())
                    .isEqualTo("shop sent fill to depot, which no run allows here; expected open from shop");
            assertThat(traffic.monitor.openConversations()).isZero();
        }
    }

    @Test
    void aMessageThatComesTwiceOrLongAfterItsTurnIsRefusedAtOnce() throws IOException {
        Traffic traffic = watch(SHOP, Options.DEFAULT.withEnforce(true));
        traffic.send("client", "shop", "order", "1");
        toDepot(traffic, "open", "1");
        toDepot(traffic, "fill", "1");

        assertThat(toDepot(traffic, "fill", "1").refusal()).isPresent();
        traffic.time = LATER;
        assertThat(toDepot(traffic, "wrap", "1").refusal()).isPresent();
    }

    @Test
    void aFaultHandlerMayOvertakeTheCallThatItsFaultCutShort() throws IOException {
        Act cutShort = scope(flow(call("bank", "pay"), raise("late"))).catchingAll(send("depot", "undo"));
        Traffic traffic = watch(new Composition().process("shop", start("client", "order"), cutShort), Options.DEFAULT)
                .play("1", "client>shop:order");

        toDepot(traffic, "undo", "1");
        fromOde(traffic, "shop", "bank", "pay", "1");

        traffic.monitor.sweep(LATER);
        assertThat(traffic.rules()).isEmpty();
    }

    @Test
    void aMessageThatNeedNotBeSeenMayStillComeAndBeOvertaken() throws IOException {
        Traffic traffic = watch(SHOP, Options.DEFAULT.withUnobserved(Set.of("depot/open")));
        traffic.send("client", "shop", "order", "1");

        toDepot(traffic, "fill", "1");
        toDepot(traffic, "open", "1");

        assertThat(traffic.rules()).isEmpty();
    }

    @Test
    void theRoundsOfALoopMayBeMixedUp() throws IOException {
        Act round = scope(sequence(send("depot", "open"), send("depot", "fill"), send("depot", "close")))
                .catchingAll(send("depot", "undo"));
        Composition composition = new Composition()
                .process("shop", start("client", "order"), new Act.While(Condition.Free.UNKNOWN, round));
        Traffic traffic = watch(composition, Options.DEFAULT);
        Random random = new Random(2);
        for (int key = 0; key < 20; key++) {
            List<String> sent = new ArrayList<>();
            Collections.nCopies(key == 0 ? 40 : 8, List.of("open", "fill", "close"))
                    .forEach(sent::addAll);
            for (int from = 0; from + 4 <= sent.size(); from += 4) {
                Collections.shuffle(sent.subList(from, from + 4), random);
            }
            traffic.send("client", "shop", "order", "order" + key);
            for (String operation : sent) {
                toDepot(traffic, operation, "order" + key);
            }
        }
        traffic.monitor.sweep(LATER);

        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED)).isLessThanOrEqualTo(1);
    }

    @Test
    void aConditionMayFailOnItsData() throws IOException {
        Act choice = new Act.If(Condition.Free.UNKNOWN, EMPTY, EMPTY);
        Composition composition = new Composition()
                .process("shop", start("client", "order"), scope(choice).catchingAll(send("depot", "undo")));

        Traffic traffic = watch(composition, Options.DEFAULT).play("1", "client>shop:order shop>depot:undo");

        assertThat(traffic.rules()).isEmpty();
    }

    @Test
    void nobodyAnswersAMessageThatIsStillUnderWay() throws IOException {
        Traffic traffic = watch(
                new Composition()
                        .process("shop", start("client", "order"), send("depot", "open"), receive("depot", "done"))
                        .process("depot", start("shop", "open"), send("shop", "done")),
                Options.DEFAULT);
        traffic.play("seen", "client>shop:order shop>depot:open depot>shop:done");
        traffic.play("1", "client>shop:order");

        fromOde(traffic, "depot", "shop", "done", "1");

        assertThat(traffic.rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void aRecordingInItsTrueOrderAndARequestWithoutAddressingAreHeldToTheirOrder() throws IOException {
        Traffic recorded = watch(SHOP, Options.DEFAULT.withExactOrder(true));
        recorded.send("client", "shop", "order", "1");
        toDepot(recorded, "fill", "1");
        Traffic bare = watch(SHOP, Options.DEFAULT);
        bare.send("client", "shop", "order", "1");
        bare.send("shop", "depot", "fill", "1");

        assertThat(recorded.rules()).containsExactly(UNEXPECTED_MESSAGE);
        assertThat(bare.rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void aCallbackThatNobodyCanSendIsOverdueOnlyIfItKeepsAProcessWaiting() throws IOException {
        Act done = receive("depot", "done");
        Act doneOrCancelled = pick(on("depot", "done", EMPTY), on("client", "cancel", EMPTY));
        for (Act waiting : List.of(done, doneOrCancelled)) {
            Composition composition = new Composition()
                    .process("shop", start("client", "order"), send("depot", "open"), waiting)
                    .process("depot", start("shop", "open"), Act.Basic.EXIT, send("shop", "done"))
                    .file("choreogate.yaml", "monitor: {deadlines: {shop/done: 1s}}");
            Traffic traffic = watch(composition, Options.DEFAULT).play("1", "client>shop:order shop>depot:open");

            traffic.monitor.sweep(LATER);

            assertThat(traffic.rules()).isEqualTo(waiting.equals(done) ? List.of(OVERDUE_MESSAGE) : List.of());
        }
    }

    @Test
    void aProcessMayBeCalledDirectlyUntilOneCallOfItHasBeenSeen() throws IOException {
        Traffic traffic = watch(WIRED, Options.DEFAULT).play("direct", "client>shop:order");
        fromOde(traffic, "shop", "carrier", "book", "direct");
        assertThat(traffic.rules()).isEmpty();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED)).isOne();

        traffic.play("seen", "client>shop:order shop>bank:pay").play("unpaid", "client>shop:order");
        fromOde(traffic, "shop", "carrier", "book", "unpaid");

        assertThat(traffic.rules()).containsExactly(UNEXPECTED_MESSAGE);
    }

    @Test
    void aClientsOwnRequestGetsNoExcuseFromItsAddressing() throws IOException {
        Composition composition = new Composition()
                .process(
                        "shop",
                        start("client", "order"),
                        new Act.While(Condition.Free.UNKNOWN, send("depot", "fill")),
                        receive("client", "pay"),
                        call("bank", "book"))
                .process("bank", start("shop", "book"), reply("shop", "book"));
        Traffic traffic = watch(composition, Options.DEFAULT.withEnforce(true));

        for (int rounds : List.of(0, 70)) {
            String key = "order" + rounds;
            traffic.play(key, "client>shop:order" + " shop>depot:fill".repeat(rounds) + " client>shop:pay");
            assertThat(fromOde(traffic, "client", "shop", "pay", key).refusal()).isPresent();
        }
    }

    @Test
    void oneMessageThatOvertakesExcusesNoRequestWithoutAddressing() throws IOException {
        Traffic traffic = watch(SHOP, Options.DEFAULT.withEnforce(true));
        traffic.send("client", "shop", "order", "1");

        assertThat(toDepot(traffic, "wrap", "1").refusal()).isEmpty();
        assertThat(traffic.send("shop", "depot", "close", "1").refusal()).isPresent();
    }

    @Test
    void theReplyOfAProcessThatSendsNoAddressingIsRefusedIfItSkipsARequest() throws IOException {
        Traffic traffic = watch(SHOP, Options.DEFAULT.withEnforce(true));
        Exchange order = traffic.send("client", "shop", "order", "1");
        traffic.play("1", "shop>depot:open");

        assertThat(order.response(200, Traffic.note("", "response", ""), 0)).isPresent();
    }

    @Test
    void aRecordingIsExcusedOnlyIfItIsLiveOrSaidToBeOdes() throws IOException {
        StringBuilder log = new StringBuilder();
        for (String operation : List.of("order", "fill", "open")) {
            Payload note = Traffic.note("<a:To>http://engine/</a:To>", operation, "1");
            log.append(new ObjectMapper()
                    .createObjectNode()
                    .put("time", 0)
                    .put("live", true)
                    .put("kind", "request")
                    .put(
                            "service",
                            operation.equals("order") ? Traffic.path("client", "shop") : Traffic.path("shop", "depot"))
                    .put("body", new String(note.bytes(), StandardCharsets.UTF_8)));
        }
        String deployment = SHOP.writeTo(folder.resolve("shop")).toString();

        for (String excuse : List.of("none", "option", "live")) {
            String text = log.toString().replace("\"live\":true", "\"live\":" + excuse.equals("live"));
            String file = Files.writeString(folder.resolve("log.jsonl"), text).toString();
            assertThat(new Replay(Options.DEFAULT, excuse.equals("option"), remark -> {})
                            .run(deployment, file, Limits.none())
                            .findings())
                    .filteredOn(finding -> finding.rule().equals(UNEXPECTED_MESSAGE.id()))
                    .hasSize(excuse.equals("none") ? 1 : 0);
        }
    }

    @Test
    void aLateFindingQuotesNoMessageOfAnotherConversation() throws IOException {
        Traffic traffic = watch(SHOP, Options.DEFAULT.withPayloads(true));
        traffic.send("client", "shop", "order", "1");
        toDepot(traffic, "fill", "1");
        traffic.time = LATER;

        traffic.send("client", "shop", "order", "bystander");

        assertThat(traffic.rules()).containsExactly(UNEXPECTED_MESSAGE);
        assertThat(traffic.findings.get(0).payload()).isNull();
    }
}
