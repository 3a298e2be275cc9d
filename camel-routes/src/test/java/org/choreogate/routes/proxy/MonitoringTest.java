package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.junit.jupiter.api.Test;

class MonitoringTest extends ProxyFixture {
    private static final Options ENFORCE = Options.DEFAULT.withEnforce(true);

    @Test
    void aViolationIsReportedAndPasses() throws IOException {
        Wire wire = connect();
        wire.post(SHOP, message("place", "7"), XML);

        assertThat(wire.post(CUSTOMER, message("delivered", "7"), XML).status()).isEqualTo(202);

        assertThat(backend.requests).hasSize(2);
        assertThat(findings).map(Violation::rule).containsExactly(Rule.UNEXPECTED_MESSAGE);
    }

    @Test
    void aRefusedMessageGoesNowhereUnderAnySpellingOfItsPathAndMayComeAgainInItsTurn() throws IOException {
        Wire wire = connect(configuration(ENFORCE));
        wire.post(SHOP, message("place", "7"), XML);
        for (String path :
                List.of(CUSTOMER, CUSTOMER + "/delivered", CUSTOMER + ";a", "//ode/./processes/%43ustomer")) {
            Wire.Message refusal = wire.post(path, message("delivered", "7"), XML);
            assertThat(refusal.status()).as(path).isEqualTo(500);
            assertThat(refusal.text())
                    .contains("s:Client", "unexpected-message")
                    .doesNotContain("warehouse");
        }
        assertThat(backend.requests).hasSize(1);

        wire.post(WAREHOUSE, message("ship", "7"), XML);
        wire.post(SHIPPING, message("shipped", "7"), XML);
        assertThat(wire.post(CUSTOMER, message("delivered", "7"), XML).status()).isEqualTo(202);
    }

    @Test
    void whatCannotBeReadWithinTheBoundsPassesUnlessEnforced() throws IOException {
        byte[] large = message("place", "7", "", "x".repeat(2_000_000)).getBytes(UTF_8);
        byte[] packed = gzip(large);
        for (Options options : List.of(Options.DEFAULT, ENFORCE)) {
            Wire wire = connect(configuration(options.withMaxBodyBytes(50_000)));
            int expected = options.enforce() ? 500 : 202;

            assertThat(wire.post(SHOP, large, XML).status()).isEqualTo(expected);
            assertThat(wire.post(SHOP, packed, XML, "Content-Encoding: gzip").status())
                    .isEqualTo(expected);
            assertThat(wire.post(SHOP, "<broken", XML).status()).isEqualTo(expected);

            assertThat(monitor.count(Counter.MESSAGES_OVERSIZED)).isEqualTo(2);
            assertThat(wire.post(SHOP, message("place", "8"), XML).status()).isEqualTo(202);
        }
        assertThat(backend.requests).hasSize(5);
    }

    @Test
    void bodiesAreHeldOnlyWhileThereIsMemoryForThem() throws IOException {
        Wire wire = connect(Transport.DEFAULT.withMaxHeldBytes(400_000), configuration(Options.DEFAULT));
        for (int round = 0; round < 5; round++) {
            wire.post(SHOP, message("place", "a" + round, "", "x".repeat(300_000)), XML);
        }
        assertThat(monitor.count(Counter.MESSAGES_OVERSIZED)).isZero();

        String large = message("place", "b", "", "x".repeat(900_000));
        wire.post(SHOP, large, XML);

        assertThat(monitor.count(Counter.MESSAGES_OVERSIZED)).isOne();
        assertThat(backend.last().text()).isEqualTo(large);
    }

    @Test
    void anEncryptedBodyIsOpaqueAndPassesEnforcementUntouched() throws IOException {
        String sealed = "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>"
                + "<EncryptedData xmlns='http://www.w3.org/2001/04/xmlenc#'><CipherData><CipherValue>c2VjcmV0"
                + "</CipherValue></CipherData></EncryptedData></s:Body></s:Envelope>";

        assertThat(connect(configuration(ENFORCE))
                        .post(SHOP, sealed, XML, "SOAPAction: place")
                        .status())
                .isEqualTo(202);

        assertThat(backend.last().text()).isEqualTo(sealed);
        assertThat(monitor.count(Counter.MESSAGES_OPAQUE)).isOne();
        assertThat(findings).isEmpty();
    }

    @Test
    void aCallbackMayOvertakeTheAnswerToItsRequest() throws IOException {
        Wire wire = connect(configuration(ENFORCE));
        Wire second = closing(Wire.to(server.address()));
        backend.behaviour = (request, connection) -> {
            int status = request.start().contains(WAREHOUSE)
                    ? second.post(SHIPPING, message("shipped", "7"), XML).status()
                    : 202;
            connection.write("HTTP/1.1 " + status + " As the callback", new byte[0]);
        };
        wire.post(SHOP, message("place", "7"), XML);

        assertThat(wire.post(WAREHOUSE, message("ship", "7"), XML).status()).isEqualTo(202);
        assertThat(wire.post(CUSTOMER, message("delivered", "7"), XML).status()).isEqualTo(202);
        assertThat(findings).isEmpty();
    }

    @Test
    void aMonitorThatFailsFailsNoMessage() throws IOException {
        Upstreams upstreams = configuration(ENFORCE).upstreams();
        Monitor failing = (Monitor) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Monitor.class}, (self, method, arguments) -> {
                    if (method.getName().equals("request")) {
                        throw new IllegalStateException("planted");
                    }
                    return method.invoke(monitor, arguments);
                });

        assertThat(connect(ProxyConfiguration.of(failing, upstreams))
                        .post(SHOP, message("place", "7"), XML)
                        .status())
                .isEqualTo(202);
    }
}
