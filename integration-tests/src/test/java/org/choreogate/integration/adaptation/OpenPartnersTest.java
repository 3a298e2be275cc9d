package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.pickOrAlarm;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What advice does to partners that have no process. */
class OpenPartnersTest {
    private static final String DROP_ORDER =
            adaptation("filter", "before", "depot", "order", "condition='$request/key'", "<drop/>");

    @TempDir
    Path folder;

    @Test
    void aPartnerThatNeverGotARequestDoesNotCallBack() throws IOException {
        Sample waiting = Shop.of(folder.resolve("a"), send("depot", "order"), receive("depot", "done"));
        Sample timing =
                Shop.of(folder.resolve("b"), send("depot", "order"), pickOrAlarm(on("depot", "done", EMPTY), EMPTY));
        Sample known =
                Shop.of(folder.resolve("c"), send("depot", "open"), send("depot", "order"), receive("depot", "done"));

        assertThat(waiting.adapted(DROP_ORDER).messages("deadlock"))
                .containsExactly("shop waits for done from depot, which an adaptation keeps from coming");
        assertThat(timing.adapted(DROP_ORDER).rules()).isEmpty();
        assertThat(known.adapted(DROP_ORDER).rules()).isEmpty();
    }

    @Test
    void aClientWhoseOrderOrCallbackIsDroppedIsNeverCalledBack() throws IOException {
        Sample order = Sample.of("async-order", folder);

        assertThat(order.adapted(adaptation("a", "around", "ShopService", "place", "", "<drop/>"))
                        .rules())
                .containsExactly("missing-callback");
        assertThat(order.adapted(adaptation("a", "around", "CustomerService", "*", "", "<drop/>"))
                        .rules())
                .containsExactly("missing-callback");
    }

    @Test
    void aClientThatIsAlwaysRefusedOneMessageSendsAnother() throws IOException {
        Sample shop = Shop.of(folder, pick(on("client", "cancel", EMPTY), on("client", "confirm", EMPTY)));

        assertThat(shop.adapted(adaptation("a", "before", "shop", "cancel", "", "<refuse/>"))
                        .rules())
                .isEmpty();
        assertThat(shop.adapted(adaptation("a", "before", "shop", "c*", "", "<refuse/>"))
                        .rules())
                .containsExactly("deadlock");
        assertThat(shop.adapted(adaptation("a", "before", "shop", "cancel", "", "<drop/>"))
                        .rules())
                .containsExactly("deadlock");
    }

    @Test
    void adviceThatSendsToAProcessLeavesItsOtherOperationsToTheirClient() throws IOException {
        Composition both = new Composition()
                .process("shop", start("client", "run"), send("depot", "order"))
                .process("log", start("admin", "write"), receive("admin", "confirm"));
        Sample shop = Shop.of(folder, both).withStylesheet("a.xsl", "");
        String tell = adaptation(
                "tell", "before", "depot", "order", "", "<notify service='log' operation='write' stylesheet='a.xsl'/>");

        assertThat(shop.adapted(tell).rules()).isEmpty();
        assertThat(shop.adapted(tell, adaptation("a", "before", "log", "confirm", "", "<drop/>"))
                        .rules())
                .containsExactly("deadlock");
    }
}
