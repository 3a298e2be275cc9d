package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.choreogate.integration.gateway.ServerProcess.QUICK_START;
import static org.choreogate.integration.gateway.TestGateway.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.routes.store.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A disk that really fills up under a running server, and later has room again. */
class FullDiskTest {
    private static final String FULL = "the gateway's disk is full";

    @TempDir
    Path folder;

    @Test
    void theGatewayRefusesChangesClearlyKeepsProxyingAndRecovers() throws Exception {
        Uploads uploads = new Uploads();
        try (SmallDisk disk = SmallDisk.mount(folder.resolve("disk"));
                Upstream upstream = new Upstream()) {
            Path engine = disk.root().resolve("engine");
            try (Front front = Front.start(
                    Front.Command.SERVE, folder, disk.root(), upstream, QUICK_START, "--hand-on", engine.toString())) {
                Api api = front.server().api();
                uploads.next(api).is(201);
                uploads.assertNoneIsLost(api, engine);
                Path inbox = Files.createDirectories(disk.root().resolve("data/inbox/dropped"));
                Path waiting = Files.write(disk.root().resolve("shop.zip"), Api.zip(Shops.SHOP));

                disk.fill();
                Files.move(waiting, inbox.resolve("shop.zip"));
                front.payTwice("unwritten");
                await("all parts have met it", () -> {
                    disk.fill();
                    front.bank().converse(UUID.randomUUID().toString(), 0, "open");
                    String log = front.server().log();
                    return Stream.of("Violations wait", "stays in the inbox", "Conversations are not saved")
                            .allMatch(log::contains);
                });
                assertThat(uploads.next(api).is(503).body()).contains(FULL);
                assertThat(api.release(Front.ENVIRONMENT, Map.of("shop", Api.zip(Shops.SHOP)))
                                .is(503)
                                .body())
                        .contains(FULL);
                assertThat(api.get("/health").is(503).body()).contains(FULL);
                assertThat(api.get("/environments/production").is(200).body()).contains("loner");

                // Each step of an admission gets its turn to be the one that finds no room.
                while (uploads.acknowledged() < 3) {
                    disk.free(2);
                    Api.Answer answer = uploads.next(api);
                    assertThat(answer.status()).as(answer.body()).isIn(201, 503);
                    front.bank().converse(UUID.randomUUID().toString(), 0, "open", "pay");
                }

                disk.empty();
                api.get("/health").is(200);
                uploads.next(api).is(201);
                uploads.assertNoneIsLost(api, engine);
                await("the inbox goes on", () -> Files.exists(inbox.resolve("admitted/shop.zip")));
                await(
                        "the violation is stored",
                        () -> !api.get(Front.API + "/violations").json().isEmpty());
                assertThat(api.get(Front.API + "/violations").each("", "conversation"))
                        .containsExactly("unwritten");
                assertThat(api.live("dropped")).containsExactly("shop:1");
                assertThat(front.server().log()).doesNotContain("\tat ").hasSizeLessThan(4_000);
                front.bank().converse("saved", 0, "open");
                Path saved = SavedConversationsTest.file(disk.root().resolve("data"));
                await(
                        "conversations are saved again",
                        () -> Files.exists(saved) && Files.readString(saved).contains("\"saved\""));
            }
            disk.fill();
            try (ServerProcess early =
                    new ServerProcess(disk.root().resolve("data"), folder.resolve("early.log"), QUICK_START)) {
                assertThatIOException().isThrownBy(early::api);
                assertThat(early.log()).hasLineCount(1).contains(FULL);
            }
            disk.empty();
            try (ServerProcess again =
                    new ServerProcess(disk.root().resolve("data"), QUICK_START, "--hand-on", engine.toString())) {
                uploads.assertNoneIsLost(again.api(), engine);
            }
        }
    }

    @Test
    void theProxyHoldsItsFindingsBackAndEndsItsRecordingWithAWholeLine() throws Exception {
        try (SmallDisk disk = SmallDisk.mount(folder.resolve("disk"));
                Upstream upstream = new Upstream()) {
            Path recording = disk.root().resolve("traffic.jsonl");
            List<String> keys =
                    IntStream.range(0, 30).mapToObj(number -> "key" + number).toList();
            try (Front front = Front.start(
                    Front.Command.PROXY,
                    folder,
                    disk.root(),
                    upstream,
                    QUICK_START,
                    "--record",
                    recording.toString())) {
                front.payTwice(keys.get(0));
                await(
                        "both are written",
                        () -> Files.size(front.findings()) > 0
                                && Files.readAllLines(recording).size() == 6);

                disk.fill();
                keys.stream().skip(1).forEach(front::payTwice);
                await(
                        "it says so",
                        () -> front.server().log().contains("findings wait")
                                && front.server().log().contains("has stopped"));
                disk.empty();
                front.server().stop();

                assertThat(Files.readAllLines(front.findings()))
                        .map(line -> Json.read(line).path("conversation").asText())
                        .isEqualTo(keys);
                assertThat(Files.readAllLines(recording))
                        .hasSizeGreaterThanOrEqualTo(6)
                        .allMatch(line -> Json.read(line).has("body"));
            }
        }
    }
}
