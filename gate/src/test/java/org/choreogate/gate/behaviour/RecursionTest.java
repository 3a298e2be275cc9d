package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.tag;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import org.choreogate.gate.result.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecursionTest {
    private static final String RUN = open("caller").replace("'open'", "'askRun'");
    private static final String DONE = reply("caller", "askRun");

    @TempDir
    Path folder;

    /** A worker that the shop calls, and that calls itself through the link named self. */
    private Sketch worker(String shop, String... steps) {
        return new Sketch(folder)
                .shop(shop, send("worker", "askRun"))
                .process("worker", RUN, sequence(steps), DONE)
                .settings("wiring:\n  shop: {worker: worker/caller}\n  worker: {self: worker/caller, caller: open}\n");
    }

    private Sketch brackets() {
        return worker(
                "<empty/>",
                when("t:more()", sequence(send("log", "enter"), send("self", "askRun"), send("log", "leave"))));
    }

    @Test
    void aPropertyThatHoldsAtAnyDepthPassesWithoutABound() {
        assertThat(brackets()
                        .rules(
                                "property P = (invoke_worker_log_enter -> P | invoke_worker_log_leave -> Q), Q = (invoke_worker_log_leave -> Q).")
                        .problems())
                .isEmpty();
    }

    @Test
    void aViolationFarDownComesWithAShortestNestedTrace() {
        Sketch sketch = brackets()
                .rules(
                        "property P = AT[0], AT[n:0..60] = (when (n < 60) invoke_worker_log_enter -> AT[n+1] | when (n > 0) invoke_worker_log_leave -> AT[n-1]).");
        assertThat(sketch.problems()).containsExactly("property-violation");
        assertThat(sketch.only("property-violation").trace())
                .hasSize(1 + 2 * 61)
                .last()
                .extracting(Step::depth)
                .isEqualTo(61);
    }

    @Test
    void recursionThatCanNeverReturnIsNoTermination() {
        assertThat(worker("<empty/>", send("self", "askRun")).problems()).containsExactly("no-termination");
    }

    @Test
    void aCounterInTheCallsEndsTheRecursionAndShowsAFaultAtItsBottom() {
        String start = let("$out.body/count", "12");
        String descend = sequence(let("$out.body/count", "$in.body/count - 1"), send("self", "askRun"));
        assertThat(worker(start, when("$in.body/count > 0", descend)).problems())
                .isEmpty();
        assertThat(worker(start, when("$in.body/count > 0", descend, "<exit/>")).problems())
                .containsExactly("missing-reply");
    }

    @Test
    void concurrencyInsideTheRecursionFallsBackToABound() {
        assertThat(worker("<empty/>", when("t:more()", tag("flow", send("self", "askRun"), send("log", "enter"))))
                        .problems())
                .containsOnly("bounded-check");
    }
}
