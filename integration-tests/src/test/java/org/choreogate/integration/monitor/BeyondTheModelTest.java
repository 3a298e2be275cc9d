package org.choreogate.integration.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Options;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The model has room for two running handlers of an event, and an engine for any number. */
class BeyondTheModelTest {
    private static final String ORDER = "client>shop:order";
    private static final String ADD = " client>shop:add";
    private static final String PICK = " shop>depot:pick";
    private static final String PACK = " shop>depot:pack";
    private static final String CLOSE = " client>shop:close";

    @TempDir
    Path folder;

    private Traffic watch(Act... steps) throws IOException {
        return new Traffic(new Composition().process("shop", steps).writeTo(folder), Options.DEFAULT);
    }

    private Traffic shop() throws IOException {
        Act.On add = on("client", "add", sequence(send("depot", "pick"), send("depot", "pack")));
        return watch(start("client", "order"), scope(receive("client", "close")).onEvent(add));
    }

    private static long unjudged(Traffic traffic) {
        assertThat(traffic.rules()).isEmpty();
        return traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED);
    }

    @Test
    void anEventWhoseOperationAlsoStartsTheProcessIsJudged() throws IOException {
        Act answer = reply("client", "order");
        Traffic traffic = watch(
                start("client", "order"),
                answer,
                scope(receive("client", "close")).onEvent(on("client", "order", answer)));

        assertThat(unjudged(traffic.play("1", ORDER + (" " + ORDER).repeat(8) + CLOSE)))
                .isZero();
    }

    @Test
    void aBurstOfEventsIsJudgedIfItsHandlersMayHaveTakenTurns() throws IOException {
        Traffic traffic = shop().play("1", ORDER + ADD.repeat(6) + (PICK + PACK).repeat(6) + CLOSE);

        assertThat(unjudged(traffic)).isZero();
        assertThat(traffic.monitor.count(Counter.CONVERSATIONS_COMPLETED)).isOne();
    }

    @Test
    void aThirdHandlerThatMustBeRunningIsNoViolationAndIsCounted() throws IOException {
        assertThat(unjudged(shop().play("1", ORDER + ADD.repeat(3) + PICK.repeat(3) + PACK.repeat(3))))
                .isOne();
    }

    @Test
    void aClientsMessageThatNoRunOfTheModelTakesDoesNotPassUnnoticed() throws IOException {
        Traffic traffic = shop().play("1", ORDER + CLOSE + CLOSE);

        assertThat(traffic.rules().size() + traffic.monitor.count(Counter.CONVERSATIONS_UNJUDGED))
                .isOne();
    }
}
