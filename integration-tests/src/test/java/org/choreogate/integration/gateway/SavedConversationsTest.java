package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.gateway.TestGateway.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.choreogate.bpel.model.Digests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The file in which conversations outlive the gateway. The sample has the conversation {@code old}, opened with a bank
 * for one payment, and {@code new}, opened with its next version, which is for two.
 */
class SavedConversationsTest {
    private static final String ENV = "production";
    private static final String BANK = "bank-shop/bank";

    @TempDir
    Path data;

    static Path file(Path data) {
        return data.resolve("state/conversations-" + Digests.of(ENV).substring(0, 16) + ".jsonl");
    }

    private static byte[] sample() throws IOException {
        try (InputStream sample =
                new GZIPInputStream(SavedConversationsTest.class.getResourceAsStream("conversations-v1.jsonl.gz"))) {
            return sample.readAllBytes();
        }
    }

    private TestGateway restart(Engine engine, byte[] saved) throws IOException {
        try (TestGateway gateway = engine.gateway(data)) {
            gateway.admin().deploy(ENV, "bank", Shops.bankFor(1)).is(201);
            gateway.admin().deploy(ENV, "bank", Shops.bankFor(2)).is(201);
        }
        Files.write(file(data), saved);
        return engine.gateway(data);
    }

    @Test
    void conversationsOfVersionOneGoOnUnderTheirOwnModels() throws Exception {
        try (Engine engine = new Engine();
                TestGateway gateway = restart(engine, sample())) {
            Api api = gateway.admin();
            assertThat(api.metric("choreogate_conversations_open", "")).isEqualTo(2);
            // A change makes the gateway count them for the registry.
            api.deploy(ENV, "loner?dry-run", Shops.loner("loner")).is(200);
            assertThat(api.get(Front.API + "/deployments/bank/versions").each("", "conversations"))
                    .containsExactly("1", "1");

            Stream.of("new", "new", "old", "old")
                    .forEach(key -> Engine.soap(api, BANK, "pay", key).is(200));
            await(
                    "it is stored",
                    () -> !api.get(Front.API + "/violations").json().isEmpty());
            assertThat(api.get(Front.API + "/violations").each("", "conversation"))
                    .containsExactly("old");
        }
    }

    @Test
    void aDamagedFileIsSetAsideAndTrafficFlows() throws Exception {
        byte[] damaged = new String(sample(), UTF_8)
                .replace("{\"model\":1,", "{\"model\":7,")
                .getBytes(UTF_8);
        try (Engine engine = new Engine();
                TestGateway gateway = restart(engine, damaged)) {
            Engine.soap(gateway.admin(), BANK, "pay", "old").is(200);

            assertThat(Path.of(file(data) + ".unreadable")).hasBinaryContent(damaged);
            assertThat(gateway.admin().metric("choreogate_findings_total", "")).isZero();
        }
    }
}
