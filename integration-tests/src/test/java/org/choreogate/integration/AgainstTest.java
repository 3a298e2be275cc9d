package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.Checks.SAMPLES;
import static org.choreogate.integration.Checks.choreogate;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.pickOrAlarm;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.serveUntil;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.gate.api.Choreogate;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AgainstTest {
    @TempDir
    Path folder;

    private static Act take(String operation) {
        return receive("client", operation);
    }

    private static Act give(String operation) {
        return send("client", operation);
    }

    private static Act serve(String operation) {
        return sequence(take(operation), reply("client", operation));
    }

    private static Act offer(String... operations) {
        return pick(Stream.of(operations)
                .map(operation -> on("client", operation, EMPTY))
                .toArray(Act.On[]::new));
    }

    private static Act cancellable(Act body) {
        return scope(body).onEvent(on("clerk", "cancel", raise("cancelled"))).catchingAll(EMPTY);
    }

    private static Act session(Act after) {
        return sequence(
                serveUntil("open", on("client", "ask", reply("client", "ask")), on("client", "stop", EMPTY)), after);
    }

    static Stream<Arguments> orders() {
        Act a = take("a");
        Act b = take("b");
        Act x = give("x");
        Act y = give("y");
        Act pay = call("bank", "pay");
        return Stream.of(
                Arguments.of("inner steps", sequence(a, x), sequence(EMPTY, a, either(EMPTY, EMPTY), x), ""),
                Arguments.of("a new choice for the partner", offer("a", "b"), offer("a", "b", "c"), ""),
                Arguments.of("fewer outcomes", either(x, y), x, ""),
                Arguments.of("one-way messages taken in another order", sequence(a, b, x), sequence(b, a, x), ""),
                Arguments.of("one-way messages sent in another order", sequence(x, y), sequence(y, x), ""),
                Arguments.of(
                        "calls taken in parallel", sequence(serve("p"), serve("q")), flow(serve("p"), serve("q")), ""),
                Arguments.of(
                        "two providers called in another order",
                        sequence(pay, call("depot", "ship")),
                        sequence(call("depot", "ship"), pay),
                        ""),
                Arguments.of("a new provider", session(x), session(sequence(pay, x)), ""),
                Arguments.of("an optional message", a, sequence(a, pickOrAlarm(on("client", "b", EMPTY), EMPTY)), ""),
                Arguments.of(
                        "a reply that comes sooner",
                        sequence(take("p"), a, reply("client", "p")),
                        sequence(serve("p"), a),
                        ""),
                Arguments.of("a choice less", offer("a", "b"), a, "breaking: no longer takes b"),
                Arguments.of("an outcome more", x, either(x, y), "breaking: now sends y, which it never did"),
                Arguments.of(
                        "a message more to take",
                        a,
                        sequence(a, b),
                        "breaking: may now wait for b where it used to complete"),
                Arguments.of(
                        "calls in another order",
                        sequence(serve("p"), serve("q")),
                        sequence(serve("q"), serve("p")),
                        "breaking: may now wait for q before it sends the reply to p"),
                Arguments.of(
                        "parallel calls put in order",
                        flow(serve("p"), serve("q")),
                        sequence(serve("p"), serve("q")),
                        "breaking: may now wait for p before it sends the reply to q"),
                Arguments.of(
                        "a later callback",
                        sequence(x, a),
                        sequence(a, x),
                        "breaking: may now wait for a before it sends x"),
                Arguments.of(
                        "a callback on some paths only",
                        sequence(a, x),
                        sequence(a, either(x, EMPTY)),
                        "breaking: may now complete without sending x"),
                Arguments.of(
                        "a choice taken from the partner", offer("a", "b"), either(a, b), "breaking: may now wait for"),
                Arguments.of(
                        "a new time limit",
                        sequence(a, x),
                        pickOrAlarm(on("client", "a", x), EMPTY),
                        "breaking: may now complete without sending x"),
                Arguments.of(
                        "a loop cut to one round",
                        session(EMPTY),
                        sequence(serve("ask"), take("stop")),
                        "breaking: may now wait for"),
                Arguments.of("a reply where there was none", a, serve("a"), "breaking: now has a reply to a"),
                Arguments.of(
                        "a new fault",
                        serve("p"),
                        sequence(take("p"), either(reply("client", "p"), refuse("client", "p", "no"))),
                        "breaking: may now answer with the fault no of p"),
                Arguments.of(
                        "a wait that another partner might end",
                        cancellable(a),
                        cancellable(sequence(a, b)),
                        "breaking: may now wait for b"),
                Arguments.of(
                        "a wait for either of two partners",
                        a,
                        sequence(a, pick(on("client", "b", EMPTY), on("clerk", "c", EMPTY))),
                        "breaking: may now wait for b"),
                Arguments.of(
                        "a choice that an early message wins",
                        sequence(a, b, x),
                        pick(on("client", "a", sequence(b, x)), on("client", "b", a)),
                        "breaking: may now"),
                Arguments.of(
                        "a message that the partner may expect only by its data",
                        either(a, b),
                        sequence(a, b),
                        "risky: now always waits"),
                Arguments.of(
                        "an earlier callback",
                        sequence(a, x),
                        sequence(x, a),
                        "risky: may now send x at a point where it never did"),
                Arguments.of("a message left over", sequence(a, a), a, "risky: may now complete without taking a"),
                Arguments.of(
                        "a provider that may not be started",
                        pay,
                        either(pay, EMPTY),
                        "risky: may now complete without sending pay"));
    }

    private static Composition shop(Act body) {
        return new Composition().process("shop", serve("hello", true), body);
    }

    private static Act serve(String operation, boolean starts) {
        return sequence(new Act.Receive("client", operation, starts), reply("client", operation));
    }

    private Result compare(Composition old, Composition now) throws IOException, InterruptedException {
        return compare(old.writeTo(folder.resolve("old")), now.writeTo(folder.resolve("new")));
    }

    private static Result compare(Path old, Path now) throws InterruptedException {
        Result result = Choreogate.of(now).against(old).check();
        assertThat(result.error()).isEmpty();
        assertThat(result.unfinished()).isEmpty();
        return result;
    }

    private static List<String> harms(Result result) {
        return result.changes().orElseThrow().stream()
                .filter(change -> change.effect() != Change.Effect.SAFE)
                .filter(change -> !change.partner().equals("adviser"))
                .map(change -> change.effect().label() + ": " + change.text())
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("orders")
    void aChangeOfOrderIsJudgedForPartnersWhoseProcessesAreUnknown(String what, Act old, Act now, String harm)
            throws IOException, InterruptedException {
        List<String> harms = harms(compare(shop(old), shop(now)));

        if (harm.isEmpty()) {
            assertThat(harms).isEmpty();
        } else {
            assertThat(harms).singleElement().asString().startsWith(harm);
        }
    }

    @Test
    void aBreakBlocksAndShowsThePartnersRun() throws IOException, InterruptedException {
        Path old = shop(sequence(give("x"), take("a"))).writeTo(folder.resolve("old"));
        Path now = shop(sequence(take("a"), give("x"))).writeTo(folder.resolve("new"));

        Checks.Outcome outcome = choreogate("check", now, "--against", old);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out())
                .contains("error [breaking-change]: for client, shop may now wait for a", "-- hello -->");
        assertThat(choreogate("check", now).status()).isZero();
        assertThat(choreogate("check", now, "--against", folder.resolve("gone")).status())
                .isEqualTo(2);
    }

    @Test
    void anOldVersionInsideTheCheckoutIsNotComparedWithItself() throws IOException, InterruptedException {
        Path old = shop(take("a")).writeTo(folder.resolve("released"));
        shop(sequence(take("a"), take("b"))).writeTo(folder.resolve("source"));

        assertThat(harms(compare(old, folder)))
                .containsExactly("breaking: may now wait for b where it used to complete");
    }

    @Test
    void everySampleIsASafeSubstituteForItself() throws IOException, InterruptedException {
        for (Path descriptor : Checks.files(SAMPLES, "deploy.xml")) {
            Path sample = descriptor.getParent();
            assertThat(compare(sample, Checks.copy(sample, folder.resolve(sample.getFileName())))
                            .changes())
                    .contains(List.of());
        }
    }

    @Test
    void aSchemaMayAcceptMoreAndPromiseMoreButNotLess() throws IOException, InterruptedException {
        Path narrow = Checks.copy(SAMPLES.resolve("async-order"), folder.resolve("narrow"));
        Checks.edit(narrow.resolve("order.wsdl"), "xsd:string", "xsd:int");
        Path wide = SAMPLES.resolve("async-order");

        assertThat(harms(compare(wide, narrow)))
                .anyMatch(harm -> harm.startsWith("breaking: now rejects a request of place that it used to take: /"))
                .noneMatch(harm -> harm.contains("delivered"));
        assertThat(harms(compare(narrow, wide)))
                .anyMatch(harm ->
                        harm.startsWith("breaking: may now send a request of delivered that the old schema rejects"))
                .noneMatch(harm -> harm.contains("of place"));
    }

    @Test
    void ofManyPartnersOnlyTheOneThatIsBrokenIsNamed() throws IOException, InterruptedException {
        Act[] calls = IntStream.range(0, 60)
                .mapToObj(i -> call("partner" + i, "price"))
                .toArray(Act[]::new);
        Composition old = shop(flow(calls));
        calls[17] = sequence(calls[17], receive("partner17", "offer"));

        assertThat(compare(old, shop(flow(calls))).findings())
                .filteredOn(finding -> finding.rule().endsWith("-change"))
                .singleElement()
                .satisfies(finding -> assertThat(finding.parties()).containsExactly("shop", "partner17"));
    }

    @Test
    void aProviderBreaksItsOldCallersEvenIfTheOneHereChangesWithIt() throws IOException, InterruptedException {
        Composition old = new Composition()
                .process("shop", forClient(send("depot", "order")))
                .process("depot", start("shop", "order"));
        Composition now = new Composition()
                .process("shop", forClient(send("depot", "order"), send("depot", "pay")))
                .process("depot", start("shop", "order"), receive("shop", "pay"));

        assertThat(harms(compare(old, now)))
                .containsExactly("breaking: may now wait for pay where it used to complete");
        assertThat(compare(old, now.file("choreogate.yaml", "organizations: {Us: [shop, depot]}"))
                        .verdict())
                .isEqualTo(Verdict.ANNOTATE);
    }

    @Test
    void aRenamedLinkIsNoChangeAndARemovedProcessBreaksItsClients() throws IOException, InterruptedException {
        Path old = shop(sequence(take("a"), give("x")))
                .process("kiosk", start("visitor", "look"))
                .writeTo(folder.resolve("old"));
        Path now = Checks.copy(old, folder.resolve("new"));
        Checks.edit(now.resolve("shop.bpel"), "name='client'", "name='customer'");
        Checks.edit(now.resolve("shop.bpel"), "partnerLink='client'", "partnerLink='customer'");
        Files.delete(now.resolve("kiosk.bpel"));
        Files.delete(now.resolve("deploy.xml"));

        assertThat(harms(compare(old, now))).containsExactly("breaking: is gone, and no longer takes look");
    }
}
