package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.gateway.ServerProcess.QUICK_START;
import static org.choreogate.integration.gateway.TestGateway.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Clients that stop in the middle, and upstreams that do. Neither holds up the others, or leaves anything behind. */
class SlowPeersTest {
    private static final int EACH = 50;

    /** Together their answers are larger than the server's heap. */
    private static final int DEAF = 30;

    /** Those of idle connections to the database, and of the test's own client. */
    private static final int SPARE_DESCRIPTORS = 25;

    private final List<Socket> sockets = new ArrayList<>();
    private final ExecutorService clients = Executors.newCachedThreadPool();
    private final Upstream upstream = new Upstream();

    @TempDir
    Path folder;

    @AfterEach
    void close() throws IOException {
        hangUp();
        clients.shutdownNow();
        upstream.close();
    }

    @ParameterizedTest
    @EnumSource
    void slowClientsHoldUpNobodyAndLeaveNothingBehind(Front.Command command) throws Exception {
        Path engine = folder.resolve("engine");
        String[] options = command == Front.Command.PROXY
                ? new String[0]
                : new String[] {
                    "--hand-on", engine.toString(), "--hand-on", "stuck=" + upstream.address() + "/" + Upstream.STALL
                };
        try (Front front = Front.start(command, folder, folder, upstream, QUICK_START, options)) {
            front.bank().converse("before", 0, "open", "pay");
            long descriptors = front.server().vitals().descriptors();
            URI bank = front.bank().service();
            String envelope = Caller.envelope("open", "slow", 100_000);
            for (int client = 0; client < EACH; client++) {
                begin(bank, "POST " + bank.getPath() + " HTTP/1.1\r\nHost: slow\r\nContent-");
                begin(bank, head("POST", bank.getPath(), envelope.length(), "") + envelope.substring(0, 50_000));
            }
            for (int client = 0; client < DEAF; client++) {
                String request = Caller.envelope("open", "deaf" + client, 0);
                begin(bank, head("POST", bank.getPath() + Upstream.FLOOD, request.length(), "") + request);
            }
            await("only the whole requests are upstream", () -> upstream.requests() == 2 + DEAF);

            if (command == Front.Command.SERVE) {
                admitsBesideSlowUploadsAndAStalledEngine(front.server().api(), engine);
            }
            for (int conversation = 0; conversation < EACH; conversation++) {
                front.bank().converse("beside" + conversation, 1_000, "open", "pay");
            }

            hangUp();
            await(
                    "their connections are closed",
                    () -> front.server().vitals().descriptors() <= descriptors + SPARE_DESCRIPTORS);
            await(
                    "their uploads are removed",
                    () -> Stream.ofNullable(folder.resolve("data/state/temporary")
                                            .toFile()
                                            .list((parent, name) -> name.startsWith("job")))
                                    .mapToInt(names -> names.length)
                                    .sum()
                            <= 1);
            front.bank().converse("after", 1_000_000, "open", "pay");
            assertThat(front.server().log()).doesNotContain("\tat ", "OutOfMemory");
        }
    }

    private void admitsBesideSlowUploadsAndAStalledEngine(Api api, Path engine) throws Exception {
        for (int client = 0; client < EACH; client++) {
            beginUpload(api);
            // This one is gone before the gateway has looked at its token.
            beginUpload(api).close();
        }
        long before = upstream.requests();
        api.deploy("stuck", "shop", Shops.SHOP).is(201);
        await("the delivery hangs", () -> upstream.requests() > before);

        Uploads uploads = new Uploads();
        uploads.next(api).is(201);
        uploads.assertNoneIsLost(api, engine);
        api.get("/environments/production").is(200);
    }

    @ParameterizedTest
    @EnumSource
    void aStalledUpstreamGivesFaultsAndNoFalseAlarm(Front.Command command) throws Exception {
        try (Front front = Front.start(command, folder, folder, upstream, QUICK_START, "--timeout", "2s")) {
            Optional<Socket> upload = command == Front.Command.SERVE
                    ? Optional.of(beginUpload(front.server().api()))
                    : Optional.empty();
            List<Future<Api.Answer>> stalled = IntStream.range(0, EACH)
                    .mapToObj(call -> clients.submit(() -> front.bank()
                            .asking(call % 2 == 0 ? Upstream.STALL : Upstream.HALF)
                            .send("open", "stalled" + call, 0)))
                    .toList();
            // On a busy machine, any call may take longer than the timeout.
            Callable<Boolean> passes = () ->
                    front.bank().send("open", UUID.randomUUID().toString(), 0).status() == 200;
            await("another call passes", passes);
            for (Future<Api.Answer> call : stalled) {
                assertThat(call.get().is(504).body()).contains("Fault", "did not answer in time");
            }
            await("calls pass afterwards", passes);

            // The engine may have taken the request, so its conversation may go on.
            front.bank().send("pay", "stalled0", 0);
            if (upload.isPresent()) {
                assertThat(new String(upload.get().getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 408");
                assertThat(front.server().api().metric("choreogate_findings_total", ""))
                        .isZero();
            } else {
                front.server().stop();
                assertThat(front.findings()).isEmptyFile();
            }
            assertThat(front.server().log()).contains("No answer from").doesNotContain("\tat ");
        }
    }

    private Socket beginUpload(Api api) throws IOException {
        return begin(
                api.address(),
                head("PUT", Front.API + "/deployments/slow", 1_000_000, "Authorization: Bearer " + api.token() + "\r\n")
                        + "PK");
    }

    private static String head(String method, String path, int length, String more) {
        return method + " " + path + " HTTP/1.1\r\nHost: slow\r\nContent-Type: text/xml\r\nContent-Length: " + length
                + "\r\n" + more + "\r\n";
    }

    /** Sends this much, and then neither sends nor reads. */
    private Socket begin(URI server, String text) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.getPort());
        sockets.add(socket);
        socket.setSoTimeout(300_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    private void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
