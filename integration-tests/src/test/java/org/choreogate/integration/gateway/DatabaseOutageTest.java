package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.gateway.TestGateway.await;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real PostgreSQL crashes under a busy gateway, and comes back. {@code -Dgateway.outages=20} does so more often. */
class DatabaseOutageTest {
    private static final int OUTAGES = Integer.getInteger("gateway.outages", 1);

    /** The proxy reads a message this long on a worker thread, which callers of the API must not use up. */
    private static final int LONG = 400_000;

    private static final int WAITERS = 20;

    @Test
    void trafficFlowsAndNothingAcknowledgedIsLost(@TempDir Path cluster, @TempDir Path folder) throws Exception {
        Path engine = folder.resolve("engine");
        Uploads uploads = new Uploads();
        ExecutorService clients = Executors.newCachedThreadPool();
        try (Postgres postgres = Postgres.start(cluster);
                Upstream upstream = new Upstream();
                Front front = Front.start(
                        Front.Command.SERVE,
                        folder,
                        folder,
                        upstream,
                        ServerProcess.QUICK_START,
                        "--database",
                        postgres.url(),
                        "--hand-on",
                        engine.toString())) {
            Api api = front.server().api();
            for (int outage = 1; outage <= OUTAGES; outage++) {
                int before = uploads.acknowledged();
                Callable<Api.Answer> untilRefused = () -> Stream.generate(() -> uploads.next(api))
                        .limit(10_000)
                        .filter(answer -> answer.status() != 201)
                        .findFirst()
                        .orElseThrow();
                List<Future<Api.Answer>> refused =
                        new ArrayList<>(List.of(clients.submit(untilRefused), clients.submit(untilRefused)));
                await("changes are admitted", () -> uploads.acknowledged() > before + 3);

                postgres.crash();
                Future<Api.Answer> health = clients.submit(() -> api.get("/health"));
                IntStream.range(2, WAITERS)
                        .forEach(waiter -> refused.add(clients.submit(() -> api.get("/environments/production"))));
                front.bank().converse("long" + outage, LONG, "open", "pay");
                front.payTwice("outage" + outage);
                refused.add(health);
                for (Future<Api.Answer> answer : refused) {
                    assertThat(answer.get().is(503).body()).contains("the database is down");
                }

                postgres.boot("start");
                await("it admits again", () -> uploads.next(api).status() == 201);
                int violations = outage;
                await(
                        "the violation is stored",
                        () -> api.get(Front.API + "/violations").is(200).json().size() == violations);
            }

            uploads.assertNoneIsLost(api, engine);
            assertThat(front.server().log()).contains("the database is down").doesNotContain("\tat ");
            System.out.printf("%d outages, %d acknowledged%n", OUTAGES, uploads.acknowledged());
        } finally {
            clients.shutdownNow();
        }
    }
}
