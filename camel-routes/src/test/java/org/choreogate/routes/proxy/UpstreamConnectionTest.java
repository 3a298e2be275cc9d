package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.choreogate.conformance.Options;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpstreamConnectionTest extends ProxyFixture {
    private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
    private static final String PATH = "/elsewhere";

    private void says(String bytes) {
        backend.behaviour = (request, connection) -> connection.write(bytes.getBytes(ISO_8859_1));
    }

    private void saysAndHangsUp(String bytes) {
        backend.behaviour = (request, connection) -> {
            connection.write(bytes.getBytes(ISO_8859_1));
            connection.close();
        };
    }

    @Test
    void interimAnswersAreSkipped() throws IOException {
        Wire wire = connect();
        says("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + OK);
        assertThat(wire.post(PATH, "one").text()).isEqualTo("ok");
        assertThat(wire.post(PATH, "two").text()).isEqualTo("ok");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10, 3_000_000})
    void anAnswerMayEndWithItsConnection(int bytes) throws IOException {
        Wire wire = connect(configuration(Options.DEFAULT.withMaxBodyBytes(1000)));
        saysAndHangsUp("HTTP/1.0 200 OK\r\n\r\n" + "x".repeat(bytes));
        assertThat(wire.post(PATH, "one").body()).hasSize(bytes);
        assertThat(wire.post(PATH, "two").body()).hasSize(bytes);
    }

    @Test
    void anAnswerWithoutALengthThatFallsSilentNeverLooksWhole() throws IOException {
        Wire wire = connect(
                Transport.DEFAULT.withTimeout(Duration.ofSeconds(1)),
                configuration(Options.DEFAULT.withMaxBodyBytes(1000)));
        says("HTTP/1.0 200 OK\r\n\r\nhalf");
        assertThat(wire.post(PATH, "one").status()).isEqualTo(504);
        says("HTTP/1.0 200 OK\r\n\r\n" + "x".repeat(5000));
        assertThatThrownBy(() -> wire.post(PATH, "two"))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(SocketTimeoutException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nstale", "HTTP/1.1 2", "HTTP/1.1 500 No\r\n"})
    void whatFollowsAnAnswerNeverReachesTheNextCaller(String surplus) throws IOException {
        Wire wire = connect();
        says(OK + surplus);
        assertThat(wire.post(PATH, "one").text()).isEqualTo("ok");
        says(OK);
        Wire.Message next = wire.post(PATH, "two");
        assertThat(next.status()).isEqualTo(200);
        assertThat(next.text()).isEqualTo("ok");
        assertThat(backend.connections).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Hello\r\n\r\n",
                "HTTP/1.1 200 OK\r\nContent-Le",
                "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort",
                "HTTP/1.1 200 OK\r\nContent-Length: many\r\n\r\n",
                "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"
            })
    void whatIsNoAnswerGivesAFaultAndIsNotAskedForAgain(String bytes) throws IOException {
        Wire wire = connect();
        saysAndHangsUp(bytes);
        assertThat(wire.post(PATH, "one").status()).isEqualTo(502);
        assertThat(backend.requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Connection: close", "Keep-Alive: timeout=0, max=5"})
    void aConnectionThatTheUpstreamIsAboutToCloseIsNotUsedAgain(String header) throws IOException {
        Wire wire = connect();
        backend.answers("200 OK", "ok", header);
        wire.post(PATH, "one");
        wire.post(PATH, "two");
        assertThat(backend.connections).hasSize(2);
    }

    @Test
    void callsThatFollowAnAnswerStayOnTheirEventLoop() throws IOException {
        Mediation twice = (call, forward) -> {
            Thread loop = Thread.currentThread();
            return forward.apply(call)
                    .compose(first -> forward.apply(call))
                    .map(second -> second.withBody(new byte[loop.equals(Thread.currentThread()) ? 1 : 0]));
        };
        backend.answers("200 OK", "ok", "Connection: close");
        connect(configuration(Options.DEFAULT).withMediation(twice));
        for (int caller = 0; caller < 8; caller++) {
            assertThat(closing(Wire.to(server.address())).post(PATH, "one").body())
                    .hasSize(1);
        }
    }

    @Test
    void aConnectionThatIsLeftOverIsClosed() throws Exception {
        CountDownLatch closed = new CountDownLatch(1);
        backend.behaviour = (request, connection) -> {
            connection.write(OK.getBytes(ISO_8859_1));
            try {
                connection.read();
            } finally {
                closed.countDown();
            }
        };
        connect().post(PATH, "one");
        assertThat(closed.await(50, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void aLongAnswerWhoseCallerHasGoneDoesNotKeepItsConnection() throws Exception {
        Wire wire = connect(configuration(Options.DEFAULT.withMaxBodyBytes(1000)));
        CountDownLatch closed = new CountDownLatch(1);
        backend.behaviour = (request, connection) -> {
            try {
                connection.writeHead("HTTP/1.0 200 OK");
                for (int block = 0; block < 1_000_000; block++) {
                    connection.write(new byte[1 << 16]);
                }
            } catch (IOException e) {
                closed.countDown();
            }
        };

        wire.writeHead("GET " + PATH + " HTTP/1.1\r\nHost: proxy.example");
        wire.readHead();
        wire.close();

        assertThat(closed.await(50, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    @Timeout(value = 100, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aCallerGoesOnAfterItsLongRequestWasAnsweredEarly() throws Exception {
        ServerSocket hasty = closing(new ServerSocket(0, 10, InetAddress.getLoopbackAddress()));
        Upstreams upstreams = Upstreams.of(URI.create("http://127.0.0.1:" + hasty.getLocalPort()));
        Wire wire = connect(configuration(Options.DEFAULT.withMaxBodyBytes(1000), upstreams));

        for (int call = 0; call < 3; call++) {
            wire.writeHead("POST " + PATH + " HTTP/1.1\r\nHost: proxy.example", "Content-Length: 3002000");
            wire.write(new byte[2000]);
            Socket accepted = closing(hasty.accept());
            new Wire(accepted).write("HTTP/1.1 413 Too Large", new byte[0]);
            assertThat(wire.read().status()).isEqualTo(413);
            accepted.getInputStream().readAllBytes();
            wire.write(new byte[3_000_000]);
        }
    }
}
