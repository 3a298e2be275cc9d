package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.gate.behaviour.Sketch.START;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.tag;

import java.nio.file.Path;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadPoolsTest {
    @TempDir
    Path folder;

    private static String provider(String caller, String... steps) {
        return sequence(open(caller).replace("'open'", "'askRun'"), sequence(steps), reply(caller, "askRun"));
    }

    private static String host(String name, String processes, int threads, int conversations) {
        return "  %s: {processes: [%s], threads: %d, conversations: %d}\n"
                .formatted(name, processes, threads, conversations);
    }

    private Sketch chain(String hosts) {
        return new Sketch(folder)
                .shop(send("depot", "askRun"))
                .process("depot", provider("shop", send("bank", "askRun")))
                .process("bank", provider("depot", send("outside", "askRate")))
                .settings("hosts:\n" + hosts);
    }

    @Test
    void nestedCallsOnOneHostNeedOneThreadMoreThanAllConversationsHold() {
        Finding starvation =
                chain(host("engine", "shop, depot, bank", 200, 100)).only("thread-starvation");
        assertThat(starvation.message())
                .startsWith("100 conversations")
                .endsWith("the smallest safe pool for engine is 201");
        assertThat(starvation.trace()).extracting(Step::to).containsExactly("shop", "depot", "bank");
        assertThat(chain(host("engine", "shop, depot, bank", 201, 100)).problems())
                .isEmpty();
    }

    @Test
    void callsThatOnlyGoDownstreamStarveNobody() {
        assertThat(chain(host("a", "shop", 1, 50) + host("b", "depot", 1, 50) + host("c", "bank", 1, 50))
                        .problems())
                .isEmpty();
    }

    @Test
    void aCallThatComesBackThroughAnotherHostStarvesTheFirst() {
        assertThat(chain(host("a", "shop, bank", 5, 5) + host("b", "depot", 50, 5))
                        .only("thread-starvation")
                        .message())
                .endsWith("for a is 6");
    }

    @Test
    void twoHostsThatCallEachOtherInDifferentConversationsStarveTogether() {
        Sketch sketch = new Sketch(folder)
                .shop(send("depot", "askRun"))
                .process("depot", provider("shop", "<empty/>"))
                .process("kiosk", START, send("bank", "askRun"))
                .process("bank", provider("kiosk", "<empty/>"));
        assertThat(sketch.settings("hosts:\n" + host("a", "shop, bank", 3, 3) + host("b", "depot, kiosk", 4, 4))
                        .only("thread-starvation")
                        .message())
                .contains("7 conversations", "a (3) and b (4)");
        assertThat(sketch.settings("hosts:\n" + host("a", "shop, bank", 4, 3) + host("b", "depot, kiosk", 4, 4))
                        .problems())
                .isEmpty();
    }

    @Test
    void eachBranchOfAFlowHoldsAThreadAndAWaitForACallbackNone() {
        String engine = "hosts:\n" + host("engine", "shop, depot", 6, 2);
        Sketch flow = new Sketch(folder)
                .shop(tag("flow", send("depot", "askRun").repeat(3)))
                .process("depot", provider("shop", "<empty/>"));
        assertThat(flow.settings(engine).only("thread-starvation").message()).endsWith("is 7");
        assertThat(new Sketch(folder)
                        .pair(receive("depot", "done"), send("shop", "done"))
                        .settings(engine.replace('6', '1'))
                        .problems())
                .isEmpty();
    }

    @Test
    void aMistakeInAHostIsRefusedWithItsLine() {
        assertThatThrownBy(() -> chain(host("engine", "shpo", 2, 2)).check())
                .hasMessageContaining("choreogate.yaml:2: unknown process \"shpo\"; did you mean \"shop\"?");
        assertThatThrownBy(() -> chain(host("engine", "shop", 0, 2)).check())
                .hasMessageContaining("choreogate.yaml:2: \"threads\" must be a whole number");
    }
}
