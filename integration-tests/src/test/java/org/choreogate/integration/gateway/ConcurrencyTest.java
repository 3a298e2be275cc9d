package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Digests;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.http.Endpoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uploads at once, to one gateway and to two that share a PostgreSQL database. */
class ConcurrencyTest {
    private static final int PAIRS = 15;
    private static final int VERSIONS = 20;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Upload(String name, byte[] archive) {}

    @Test
    void fiftyUploadsAtOnceLeaveAConsistentRegistry(@TempDir Path data) throws Exception {
        try (TestGateway gateway = start(data, Optional.empty(), TestGateway.NO_OUTPUTS)) {
            race(List.of(gateway.admin()));
        }
    }

    @Test
    void gatewaysThatShareADatabaseAdmitOneAfterTheOtherAndOutliveItsRestart(
            @TempDir Path cluster, @TempDir Path folder) throws Exception {
        Path engine = folder.resolve("engine");
        GatewaySettings.Outputs outputs = new GatewaySettings.Outputs(
                PerEnvironment.parse(List.of(engine.toString())), false, List.of(), Optional.empty());
        try (Postgres postgres = Postgres.start(cluster);
                TestGateway one = start(folder.resolve("one"), Optional.of(postgres.url()), outputs);
                TestGateway other = start(folder.resolve("other"), Optional.of(postgres.url()), outputs)) {
            race(List.of(one.admin(), other.admin()));
            Api api = other.admin().with(one.admin().token());
            TestGateway.await(
                    "all is handed on",
                    () -> api.get("/api/environments/race/deliveries").json().isEmpty());
            assertThat(engine.toFile().list()).hasSize(2 * (PAIRS + VERSIONS));

            postgres.boot("restart");

            TestGateway.await("the database is back", () -> api.get("/health").status() == 200);
            TestGateway.await(
                    "every connection is new",
                    () -> api.deploy("race", "shop?dry-run", Shops.SHOP).status() == 200);
            api.deploy("race", "shop", Shops.SHOP).is(201);
            api.deploy("race", "bank", Shops.BANK).is(201);
            api.send("PUT", "/api/environments/race/deployments/shop/versions/1/instances", "{'running':1}")
                    .is(204);
            api.send(
                            "POST",
                            "/api/environments/race/waivers",
                            "{'rule':'deadlock','owner':'a','reason':'b','expires':'2999-01-01'}")
                    .is(201);
            api.send("POST", "/api/environments/race/deployments/busy/versions/2/rollback", "")
                    .is(201);
            api.send("DELETE", "/api/environments/race/deployments/shop", "").is(200);
            api.send("DELETE", "/api/environments/race/deployments/bank", "").is(409);
            for (Endpoint endpoint : one.gateway().endpoints()) {
                String path = endpoint.path()
                        .replace("{environment}", "race")
                        .replaceAll("\\{(name|party)}", "busy")
                        .replaceAll("\\{\\w+}", "1");
                if (endpoint.method().equals("GET")) {
                    api.get(path).is(200);
                }
            }
        }
    }

    private static TestGateway start(Path data, Optional<String> database, GatewaySettings.Outputs outputs)
            throws IOException {
        return TestGateway.start(
                data, database, new GatewaySettings.Bounds(6, Duration.ofMinutes(5), 1_000_000, 1 << 20), outputs);
    }

    /** Each of a pair passes alone, and the two deadlock together. The rest are versions of one deployment. */
    private static void race(List<Api> gateways) throws Exception {
        List<Upload> uploads = new ArrayList<>();
        for (int pair = 0; pair < PAIRS; pair++) {
            String caller = "caller" + pair;
            String provider = "provider" + pair;
            uploads.add(
                    new Upload(caller, Api.zip(new Composition().process(caller, forClient(call(provider, "ask"))))));
            uploads.add(new Upload(
                    provider,
                    Api.zip(new Composition()
                            .process(
                                    provider,
                                    Acts.start(caller, "ask"),
                                    receive(caller, "more"),
                                    reply(caller, "ask")))));
        }
        for (int version = 0; version < VERSIONS; version++) {
            uploads.add(new Upload("busy", Api.zip(Shops.marked(Shops.loner("busy"), version))));
        }
        List<Api.Answer> answers = new ArrayList<>();
        ExecutorService clients = Executors.newFixedThreadPool(uploads.size());
        try {
            List<Callable<Api.Answer>> calls = IntStream.range(0, uploads.size())
                    .<Callable<Api.Answer>>mapToObj(i -> () -> gateways.get(i % gateways.size())
                            .deploy("race", uploads.get(i).name, uploads.get(i).archive))
                    .toList();
            for (Future<Api.Answer> answer : clients.invokeAll(calls)) {
                answers.add(answer.get());
            }
        } finally {
            clients.shutdownNow();
        }

        List<String> expected = new ArrayList<>(List.of("busy:" + VERSIONS));
        for (int i = 0; i < 2 * PAIRS; i += 2) {
            assertThat(List.of(answers.get(i).status(), answers.get(i + 1).status()))
                    .containsExactlyInAnyOrder(201, 409);
            expected.add(uploads.get(answers.get(i).status() == 201 ? i : i + 1).name + ":1");
        }
        List<String> digests = gateways.get(0)
                .get("/api/environments/race/deployments/busy/versions")
                .each("", "digest");
        for (int i = 2 * PAIRS; i < uploads.size(); i++) {
            int version = answers.get(i).is(201).json().path("version").asInt();
            assertThat(digests.get(VERSIONS - version)).isEqualTo(Digests.of(uploads.get(i).archive));
        }
        for (Api api : gateways) {
            assertThat(api.live("race")).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(api.get("/api/environments/race/decisions").json()).hasSize(uploads.size());
        }
    }
}
