package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Random;
import org.choreogate.conformance.Options;
import org.junit.jupiter.api.Test;

class ForwardingTest extends ProxyFixture {
    @Test
    void bodiesOfAnySizeAndFramingPassUnchangedOverOneConnection() throws IOException {
        Wire wire = connect(configuration(Options.DEFAULT.withMaxBodyBytes(40_000)));
        Random random = new Random(6);
        int[] edges = {0, 1, 16_384, 39_999, 40_000, 40_001, 65_536, 3_000_000};
        for (int round = 0; round < 64; round++) {
            byte[] request = new byte[round < 32 ? edges[round / 4] : random.nextInt(200_000)];
            byte[] answer = new byte[round < 32 ? edges[7 - round / 4] : random.nextInt(200_000)];
            random.nextBytes(request);
            random.nextBytes(answer);
            backend.answers("200 OK", answer, round % 2 == 0 ? CHUNKED : XML);

            Wire.Message got = wire.post(SHOP, request, round % 4 < 2 ? CHUNKED : XML);

            assertThat(backend.last().body()).as("request %d", round).isEqualTo(request);
            assertThat(got.body()).as("answer %d", round).isEqualTo(answer);
        }
        assertThat(backend.connections).hasSize(1);
    }

    @Test
    void everyStatusPassesWithItsReason() throws IOException {
        Wire wire = connect();
        for (String status :
                new String[] {"200 Fine", "202 Accepted", "400 Bad Request", "401 Who", "500 Fault", "503 Later"}) {
            backend.answers(status, "<p>why</p>");
            Wire.Message got = wire.post(SHOP, message("place", status), XML);
            assertThat(got.start()).isEqualTo("HTTP/1.1 " + status);
            assertThat(got.text()).isEqualTo("<p>why</p>");
        }
    }

    @Test
    void endToEndHeadersPassAndThoseOfTheHopDoNot() throws IOException {
        backend.answers("200 OK", "", "Set-Cookie: a=1", "Set-Cookie: b=2", "Connection: X-Inner", "X-Inner: 1");
        String token = "Authorization: Bearer " + "t".repeat(20_000);

        Wire.Message got = connect()
                .post(
                        SHOP + "?a=%20b&c",
                        message("place", "1"),
                        XML,
                        token,
                        "SOAPAction: \"place\"",
                        "X-Name: Zoë",
                        "X-Forwarded-For: 192.0.2.1",
                        "Connection: keep-alive, X-Hop",
                        "X-Hop: 1",
                        "Proxy-Authorization: Basic eA==",
                        "Upgrade: h2c");

        Wire.Message sent = backend.last();
        assertThat(sent.start()).isEqualTo("POST " + SHOP + "?a=%20b&c HTTP/1.1");
        assertThat(sent.headers().entries())
                .map(header -> header.getKey() + ": " + header.getValue())
                .containsExactlyInAnyOrder(
                        XML,
                        token,
                        "SOAPAction: \"place\"",
                        "X-Name: Zoë",
                        "Content-Length: " + sent.body().length,
                        "X-Forwarded-For: 192.0.2.1, 127.0.0.1",
                        "host: " + backend.address().getAuthority());
        assertThat(got.headers().names()).containsExactlyInAnyOrder("Content-Length", "Set-Cookie");
        assertThat(got.headers().getAll("Set-Cookie")).containsExactly("a=1", "b=2");
    }

    @Test
    void aHeadRequestGetsTheLengthWithoutTheBody() throws IOException {
        backend.behaviour = (request, wire) -> wire.writeHead("HTTP/1.1 200 OK", "Content-Length: 12");
        Wire wire = connect();
        for (int round = 0; round < 2; round++) {
            wire.writeHead("HEAD " + SHOP + " HTTP/1.1", "Host: proxy.example");
            assertThat(wire.readHead().headers().get("Content-Length")).isEqualTo("12");
        }
    }

    @Test
    void aCallerThatAsksWhetherToGoOnIsToldSo() throws IOException {
        Wire wire = connect();
        wire.writeHead(
                "POST " + SHOP + " HTTP/1.1", "Host: proxy.example", "Expect: 100-continue", "Content-Length: 2");
        assertThat(wire.readHead().status()).isEqualTo(100);
        wire.write("hi".getBytes(UTF_8));
        assertThat(wire.read().status()).isEqualTo(202);
        assertThat(backend.last().text()).isEqualTo("hi");
    }

    @Test
    void aConnectionThatACallerLoggedInCarriesNoOtherRequest() throws IOException {
        Wire wire = connect();
        wire.post(SHOP, message("place", "1"), XML, "Authorization: NTLM dG9rZW4=");
        wire.post(SHOP, message("place", "2"), XML);
        assertThat(backend.connections).hasSize(2);
    }

    @Test
    void aBackendThatIsDownGivesAFaultInTheCallersVersionOfSoap() throws IOException {
        Wire wire = connect();
        backend.behaviour = (request, connection) -> connection.close();
        Wire.Message dropped = wire.post(SHOP, message("place", "1"), XML);
        backend.close();
        Wire.Message refused = wire.post(SHOP, message("place", "2"), "Content-Type: application/soap+xml");

        assertThat(backend.requests).as("no request is repeated").hasSize(1);
        assertThat(dropped.status()).isEqualTo(502);
        assertThat(dropped.text()).contains("<faultcode>s:Server</faultcode>");
        assertThat(refused.status()).isEqualTo(502);
        assertThat(refused.text()).contains("s:Receiver").doesNotContain("127.0.0.1");
        assertThat(findings).isEmpty();
    }

    @Test
    void aSilentBackendTimesOutAndTheConnectionServesOn() throws IOException {
        Wire wire = connect(Transport.DEFAULT.withTimeout(Duration.ofSeconds(1)), configuration(Options.DEFAULT));
        Backend.Behaviour prompt = backend.behaviour;
        backend.behaviour = (request, connection) -> {};
        assertThat(wire.post(SHOP, message("place", "1"), XML).status()).isEqualTo(504);
        backend.behaviour = prompt;
        assertThat(wire.post(SHOP, message("place", "2"), XML).status()).isEqualTo(202);
    }

    @Test
    void anAnswerThatBreaksOffNeverLooksWhole() throws IOException {
        Wire wire = connect(configuration(Options.DEFAULT.withMaxBodyBytes(1000)));
        breakOffAfter(16);
        assertThat(wire.post(SHOP, message("place", "1"), XML).status()).isEqualTo(502);
        breakOffAfter(300_000);
        assertThatThrownBy(() -> wire.post(SHOP, message("place", "2"), XML))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(SocketTimeoutException.class);
    }

    @Test
    void aRequestThatBreaksOffNeverLooksWhole() throws IOException {
        Wire wire = connect(configuration(Options.DEFAULT.withMaxBodyBytes(1000)));
        wire.writeHead("POST " + SHOP + " HTTP/1.1", "Host: proxy.example", CHUNKED);
        wire.write(("1000\r\n" + "x".repeat(4096) + "\r\n").getBytes(UTF_8));
        await(() -> !backend.connections.isEmpty());
        wire.close();
        await(() -> server.proxy().callsUnderWay() == 0);
        assertThat(backend.requests).isEmpty();
    }

    private void breakOffAfter(int bytes) {
        backend.behaviour = (request, connection) -> {
            connection.writeHead("HTTP/1.1 200 OK", CHUNKED);
            connection.write((Integer.toHexString(bytes) + "\r\n" + "x".repeat(bytes) + "\r\n").getBytes(UTF_8));
            connection.close();
        };
    }
}
