package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Digests;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real server while it admits, blocks and hands on. {@code -Dgateway.kills=100} runs it in full. */
class CrashTest {
    private static final int KILLS = Integer.getInteger("gateway.kills", 2);
    private static final String ENVIRONMENT = "/api/environments/test";

    /** From {@code NAME-VERSION} to the digest. */
    private final Map<String, String> acknowledged = new ConcurrentHashMap<>();

    private final Set<String> blocked = ConcurrentHashMap.newKeySet();
    private final AtomicInteger marks = new AtomicInteger();

    @Test
    void aKillLosesNothingThatWasAcknowledgedAndHandsOnNothingThatWasBlocked(@TempDir Path folder) throws Exception {
        Path engine = folder.resolve("engine");
        Callable<ServerProcess> serve = () ->
                new ServerProcess(folder.resolve("data"), ServerProcess.QUICK_START, "--hand-on", engine.toString());
        Random random = new Random(7);
        for (int kill = 0; kill < KILLS; kill++) {
            try (ServerProcess server = serve.call()) {
                if (kill % 10 == 9) {
                    // This one dies while it starts.
                    Thread.sleep(random.nextInt(3_000));
                    continue;
                }
                Api api = server.api();
                api.deploy("test", "shop", Shops.SHOP).is(201);
                List<CompletableFuture<Void>> clients = Stream.of("bank", "loner", "other")
                        .map(name -> CompletableFuture.runAsync(
                                () -> uploadUntilKilled(api, name), work -> new Thread(work).start()))
                        .toList();
                int before = acknowledged.size();
                TestGateway.await("one is admitted", () -> acknowledged.size() > before);
                Thread.sleep(random.nextInt(700));
                server.kill();
                clients.forEach(CompletableFuture::join);
            }
        }

        try (ServerProcess server = serve.call()) {
            Api api = server.api();
            TestGateway.await(
                    "all is handed on",
                    () -> api.get(ENVIRONMENT + "/deliveries").json().isEmpty());
            Map<String, String> registered = new TreeMap<>();
            for (String name : api.get(ENVIRONMENT + "/deployments").each("", "name")) {
                for (JsonNode version : api.get(ENVIRONMENT + "/deployments/" + name + "/versions")
                        .json()) {
                    registered.put(
                            name + "-" + version.path("version"),
                            version.path("digest").asText());
                }
            }
            assertThat(registered).containsAllEntriesOf(acknowledged);
            assertThat(registered.values()).doesNotContainAnyElementsOf(blocked);
            assertThat(handedOn(engine)).isEqualTo(registered);
            System.out.printf("%d kills, %d acknowledged, %d blocked%n", KILLS, acknowledged.size(), blocked.size());
        }
    }

    private void uploadUntilKilled(Api api, String name) {
        try {
            for (int round = 0; ; round++) {
                boolean isBad = name.equals("bank") && round % 2 == 0;
                Composition version = isBad ? Shops.STRICT_BANK : name.equals("bank") ? Shops.BANK : Shops.loner(name);
                byte[] archive = Api.zip(Shops.marked(version, marks.incrementAndGet()));
                if (isBad) {
                    blocked.add(Digests.of(archive));
                    api.deploy("test", name, archive).is(409);
                } else {
                    JsonNode decision =
                            api.deploy("test", name, archive).is(201).json();
                    assertThat(acknowledged.put(name + "-" + decision.path("version"), Digests.of(archive)))
                            .isNull();
                }
            }
        } catch (UncheckedIOException e) {
            // The server is dead.
        }
    }

    private static Map<String, String> handedOn(Path engine) throws IOException {
        Map<String, String> archives = new TreeMap<>();
        for (String file : engine.toFile().list((parent, name) -> name.endsWith(".zip"))) {
            String stem = file.substring(0, file.length() - ".zip".length());
            archives.put(stem, Digests.of(Files.readAllBytes(engine.resolve(file))));
            assertThat(engine.resolve(stem + ".findings.json")).content().contains(archives.get(stem));
        }
        return archives;
    }
}
