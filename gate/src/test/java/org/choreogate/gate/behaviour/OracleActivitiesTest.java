package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OracleActivitiesTest {
    private static final String ORACLE = " xmlns:x='http://schemas.oracle.com/bpel/extension'";
    private static final String START_DETAIL =
            send("depot", "open").replace("/>", ORACLE + " x:invokeAsDetail='yes'/>");
    private static final String GO = oracle("signal", "label='go' to='details'", "");
    private static final String AWAIT_GO = oracle("receiveSignal", "label='go' from='master'", "");
    private static final String DONE = oracle("signal", "label='done' to='master'", "");
    private static final String AWAIT_DONE = oracle("receiveSignal", "label='done' from='details'", "");

    @TempDir
    Path folder;

    private static String oracle(String name, String attributes, String content) {
        return "<extensionActivity><x:%s%s %s>%s</x:%1$s></extensionActivity>"
                .formatted(name, ORACLE, attributes, content);
    }

    private List<String> problems(String shop, String depot) {
        return new Sketch(folder)
                .shop(shop)
                .process("depot", open("shop"), depot)
                .problems();
    }

    @Test
    void signalsInTheAgreedOrderPass() {
        assertThat(problems(START_DETAIL + GO + AWAIT_DONE, AWAIT_GO + DONE)).isEmpty();
    }

    @Test
    void aMasterWaitsOnlyForTheDetailsThatItStarted() {
        assertThat(problems(when("t:random()", START_DETAIL) + GO + AWAIT_DONE, AWAIT_GO + DONE))
                .isEmpty();
        assertThat(problems(oracle("flowN", "N='2'", START_DETAIL) + GO + AWAIT_DONE, AWAIT_GO + DONE))
                .isEmpty();
    }

    @Test
    void crossedOrMissingSignalsDeadlock() {
        assertThat(problems(START_DETAIL + AWAIT_DONE + GO, AWAIT_GO + DONE)).containsExactly("deadlock");
        assertThat(problems(START_DETAIL, AWAIT_GO)).containsExactly("deadlock");
        assertThat(problems(START_DETAIL + AWAIT_DONE, "")).containsExactly("deadlock");
    }

    @Test
    void theBranchesOfAFlowNEachGetTheirOwnCallback() {
        String branches = oracle("flowN", "N='2'", sequence(send("depot", "open"), receive("depot", "shipped")));

        assertThat(problems(branches, send("shop", "shipped"))).isEmpty();
        assertThat(problems(branches, when("t:random()", send("shop", "shipped"))))
                .containsExactly("deadlock");
    }

    @Test
    void aReceiveWithATimeOutFaultsWhereItWouldHaveHung() {
        String timed = receive("depot", "shipped").replace("/>", ORACLE + " x:for='PT1M'/>");

        assertThat(problems(send("depot", "open") + timed, when("t:random()", send("shop", "shipped"))))
                .contains("unhandled-fault")
                .doesNotContain("deadlock");
    }
}
