package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.gateway.TestGateway.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Traffic, admissions and page views together, in equal rounds. After the first rounds have filled what is bounded,
 * the server holds no more than it did. {@code -Dsoak.rounds=20 -Dsoak.conversations=5000} runs it in full.
 */
class SoakTest {
    private static final int ROUNDS = Integer.getInteger("soak.rounds", 5);
    private static final int CONVERSATIONS = Integer.getInteger("soak.conversations", 300);
    private static final int WARM_ROUNDS = 2;
    private static final int CALLERS = 4;

    /** One conversation in so many pays twice, another lasts into the next round, and another has long messages. */
    private static final int ODD = 20;

    /** For so many conversations, there is one change of the bank and one view of each page. */
    private static final int PER_CHANGE = 100;

    private static final List<String> PAGES =
            List.of("", "/violations", "/decisions", "/deployments/bank", "/reports/bank");

    @ParameterizedTest
    @EnumSource
    void aServerHoldsNoMoreAfterManyRoundsThanAfterTheFirst(Front.Command command, @TempDir Path folder)
            throws Exception {
        ExecutorService clients = Executors.newCachedThreadPool();

        List<String> options = new ArrayList<>(List.of("--max-conversations", String.valueOf(CONVERSATIONS)));
        if (command == Front.Command.SERVE) {
            options.addAll(List.of("--hand-on", folder.resolve("engine").toString()));
        }
        // The serial collector leaves dead objects in place unless it is told not to.
        List<String> jvm = Stream.concat(ServerProcess.QUICK_START.stream(), Stream.of("-XX:MarkSweepDeadRatio=0"))
                .toList();
        try (Upstream upstream = new Upstream();
                Front front = Front.start(command, folder, folder, upstream, jvm, options.toArray(String[]::new))) {
            List<Vitals> vitals = new ArrayList<>();
            long begun = System.nanoTime();
            System.out.printf(
                    "%n| `%s`, round | Calls | Seconds | Heap | Direct | Threads | Descriptors |%n|--:|--:|--:|--:|--:|--:|--:|%n",
                    command.name().toLowerCase(Locale.ROOT));
            for (int round = 1; round <= ROUNDS; round++) {
                List<Future<?>> work = new ArrayList<>();
                for (int caller = 0; caller < CALLERS; caller++) {
                    String prefix = round + "-" + caller + "-";
                    Optional<String> earlier =
                            round == 1 ? Optional.empty() : Optional.of((round - 1) + "-" + caller + "-");
                    work.add(clients.submit(() -> converse(front, prefix, earlier)));
                }
                if (command == Front.Command.SERVE) {
                    Api api = front.server().api();
                    int number = round;
                    work.add(clients.submit(() -> change(api, number)));
                    work.add(clients.submit(() -> browse(api)));
                }
                for (Future<?> part : work) {
                    part.get();
                }
                Vitals now = front.server().vitals();
                vitals.add(now);
                System.out.printf(
                        Locale.ROOT,
                        "| %d | %,d | %.0f | %.1f MB | %.1f MB | %d | %d |%n",
                        round,
                        upstream.requests(),
                        (System.nanoTime() - begun) / 1e9,
                        now.heap() / 1e6,
                        now.direct() / 1e6,
                        now.threads(),
                        now.descriptors());
            }

            assertFlat(vitals, Vitals::heap, 3 << 20);
            assertFlat(vitals, Vitals::direct, 9 << 20);
            assertFlat(vitals, Vitals::threads, 15);
            assertFlat(vitals, Vitals::descriptors, 25);
            assertThat(front.server().log()).doesNotContain("\tat ", "WARN", "ERROR");
            assertNoFindingIsLostOrInvented(command, front);
        } finally {
            clients.shutdownNow();
        }
    }

    private static void converse(Front front, String prefix, Optional<String> earlier) {
        for (int number = 0; number < CONVERSATIONS / CALLERS; number++) {
            switch (number % ODD) {
                case 0 -> front.payTwice(prefix + number);
                case 1 -> {
                    front.bank().converse(prefix + number, 100, "open");
                    if (earlier.isPresent()) {
                        front.bank().converse(earlier.get() + number, 100, "pay");
                    }
                }
                case 2 ->
                    front.bank().converse(prefix + number, number % (5 * ODD) == 2 ? 300_000 : 20_000, "open", "pay");
                default -> front.bank().converse(prefix + number, 1_000, "open", "pay");
            }
        }
    }

    /** Each version makes a new model, and suits the same traffic. Some changes are blocked. */
    private static void change(Api api, int round) {
        for (int change = 0; change < CONVERSATIONS / PER_CHANGE; change++) {
            Composition bank = change % 2 == 0 ? Shops.TOLERANT_BANK : Shops.BANK;
            api.deploy(Front.ENVIRONMENT, "bank", Shops.marked(bank, round + "-" + change))
                    .is(201);
            api.deploy(Front.ENVIRONMENT, "mute", Shops.MUTE).is(409);
        }
    }

    private static void browse(Api api) {
        for (int view = 0; view < CONVERSATIONS / PER_CHANGE; view++) {
            PAGES.forEach(
                    page -> api.get("/environments/" + Front.ENVIRONMENT + page).is(200));
            api.get("/metrics").is(200);
        }
    }

    /** Work in the background may hold something at one reading, so the lower of the last two counts. */
    private static void assertFlat(List<Vitals> vitals, ToLongFunction<Vitals> measure, long slack) {
        long end = Math.min(measure.applyAsLong(vitals.get(ROUNDS - 1)), measure.applyAsLong(vitals.get(ROUNDS - 2)));
        long warm = vitals.stream()
                .limit(Math.max(WARM_ROUNDS, ROUNDS / 2))
                .mapToLong(measure)
                .max()
                .orElseThrow();
        assertThat(end).as("%s", vitals).isLessThanOrEqualTo(warm + slack);
    }

    private static void assertNoFindingIsLostOrInvented(Front.Command command, Front front) throws Exception {
        int planted = ROUNDS * CALLERS * ((CONVERSATIONS / CALLERS + ODD - 1) / ODD);
        if (command == Front.Command.PROXY) {
            front.server().stop();
            assertThat(Files.readAllLines(front.findings())).hasSize(planted);
            return;
        }
        Api api = front.server().api();
        assertThat(api.metric("choreogate_findings_total", "")).isEqualTo(planted);
        await("the last is stored", () -> api.get(Front.API + "/violations?limit=1")
                .each("", "id")
                .equals(List.of(String.valueOf(planted))));
    }
}
