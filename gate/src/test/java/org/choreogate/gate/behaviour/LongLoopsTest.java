package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.each;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.on;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.serve;
import static org.choreogate.gate.behaviour.Sketch.tag;

import java.nio.file.Path;
import org.choreogate.gate.rules.Severity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LongLoopsTest {
    private static final String ASK = send("depot", "ask");
    private static final String ANSWER = serve("shop", "ask");

    @TempDir
    Path folder;

    private static String times(String kind, int rounds, String body) {
        return kind.equals("while")
                ? sequence(let("$n", "0"), loop("$n < " + rounds, body, let("$n", "$n + 1")))
                : each(false, "" + rounds, tag("scope", body));
    }

    @ParameterizedTest
    @CsvSource({"while,while,257", "while,while,1000", "while,forEach,300", "forEach,forEach,1000"})
    void partnersThatCountToTheSameLargeNumberAgree(String shop, String depot, int rounds) {
        assertThat(new Sketch(folder)
                        .pair(times(shop, rounds, ASK), times(depot, rounds, ANSWER))
                        .problems())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"while,while,1000", "forEach,while,300", "forEach,forEach,1000"})
    void oneRoundTooFewIsFoundWithoutAnyAssumption(String shop, String depot, int rounds) {
        Sketch sketch = new Sketch(folder).pair(times(shop, rounds - 1, ASK), times(depot, rounds, ANSWER));
        assertThat(sketch.only("deadlock").assumes()).isEmpty();
    }

    @Test
    void aLargeBatchOfOneWayMessagesIsCounted() {
        Sketch sketch = new Sketch(folder)
                .pair(times("while", 270, send("depot", "item")), times("while", 270, receive("shop", "item")));
        assertThat(sketch.problems()).isEmpty();
    }

    @Test
    void thousandsOfWrittenOutCallbacksAreRouted() {
        String shop = sequence(receive("depot", "offer"), send("depot", "bid")).repeat(2000);
        String depot = sequence(send("shop", "offer"), receive("shop", "bid")).repeat(2000);
        assertThat(new Sketch(folder).pair(shop, depot).problems()).isEmpty();
    }

    @Test
    void amongManyWrittenOutCallsTheUnansweredOneIsNamed() {
        String depot = ANSWER.repeat(39) + "\n" + receive("shop", "ask");
        Sketch sketch = new Sketch(folder).pair(ASK.repeat(40), depot);
        int line = sketch.only("missing-reply").position().line();
        assertThat(new Sketch(folder)
                        .pair(ASK.repeat(40), "\n" + depot.replace("\n<receive", "\n\n<receive"))
                        .only("missing-reply")
                        .position()
                        .line())
                .isEqualTo(line + 2);
    }

    @Test
    void aLongLoopThatNobodyMustMatchCostsFewStates() {
        String untilDone = sequence(
                let("$flag", "true()"),
                loop(
                        "$flag",
                        tag(
                                "pick",
                                on("shop", "ask", reply("shop", "ask")),
                                on("shop", "askDone", sequence(let("$flag", "false()"), reply("shop", "askDone"))))));
        Behaviour behaviour = new Sketch(folder)
                .pair(sequence(times("while", 1000, ASK), send("depot", "askDone")), untilDone)
                .check();
        assertThat(behaviour.findings()).allMatch(finding -> finding.severity() == Severity.NOTE);
        assertThat(behaviour.states()).isLessThan(200);
    }
}
