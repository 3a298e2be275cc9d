package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.serve;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import java.util.Optional;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.query.Queries;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A check and a query agree on whether a service that waits for good is in a deadlock. */
class IdleServicesTest {
    private static final String ASK = send("depot", "askStock");
    private static final String SERVE = loop("true()", serve("shop", "askStock"));

    @TempDir
    Path folder;

    private Result ask(String query) {
        return new Queries(folder.toString(), Optional.empty(), false).answer(query, Limits.none());
    }

    private void assertIdle(Sketch sketch) {
        assertThat(sketch.problems()).isEmpty();
        assertThat(ask("AG !deadlock & AF serving").verdict()).isEqualTo(Verdict.PASS);
    }

    private void assertMayHang(Sketch sketch) {
        assertThat(sketch.problems()).contains("deadlock");
        assertThat(ask("AG !deadlock").findings().get(0).message()).endsWith("ends in a deadlock");
    }

    @Test
    void aServiceWhoseCallerHasEndedIsIdle() {
        assertIdle(new Sketch(folder).pair(ASK + ASK, SERVE));

        assertThat(ask("EF serving").findings().get(0).trace()).hasSize(6);
        assertThat(ask("AF completed").findings().get(0).message()).doesNotContain("deadlock");
    }

    @Test
    void soIsTheServiceBehindIt() {
        String relay = loop("true()", receive("shop", "askStock"), send("mill", "askRate"), reply("shop", "askStock"));

        assertIdle(new Sketch(folder)
                .pair(ASK, send("mill", "open") + relay)
                .process("mill", open("depot"), loop("true()", serve("depot", "askRate"))));
    }

    @Test
    void aCallerThatWaitsBesideItIsInADeadlock() {
        assertMayHang(new Sketch(folder).pair(ASK + when("t:late()", receive("depot", "done")), SERVE));

        assertThat(ask("EF serving").verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void soIsAServiceThatOwesAReply() {
        assertMayHang(new Sketch(folder)
                .pair(
                        receive("client", "askPrice")
                                + loop("true()", receive("depot", "tick"))
                                + reply("client", "askPrice"),
                        when("t:no()", send("shop", "tick"))));
    }

    @Test
    void soAreServicesThatWaitForEachOther() {
        assertMayHang(new Sketch(folder)
                .pair(
                        loop("true()", receive("depot", "ping"), send("depot", "pong")),
                        loop("true()", receive("shop", "pong"), send("shop", "ping"))));
    }
}
