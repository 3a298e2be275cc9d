package org.choreogate.routes.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.start;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Service;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.gateway.Api;
import org.choreogate.integration.gateway.RandomEstate;
import org.choreogate.routes.admission.Admission;
import org.choreogate.routes.admission.Change;
import org.choreogate.routes.admission.Checks;
import org.choreogate.routes.flow.Dispatch;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.store.Database;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A model that is patched change by change must say what one of the whole environment says. */
class ModellerTest {
    private static final int ESTATES = Integer.getInteger("gateway.estates", 2);
    private static final int PROCESSES = 8;

    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final Checks checks = new Checks(1, Duration.ofMinutes(10), 1_000_000);
    private final Map<String, LiveModel> models = new HashMap<>();
    private final Path folder;
    private final Database database;

    ModellerTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        database = Database.open(Database.embedded(folder.resolve("gateway.db")));
    }

    @AfterEach
    void close() {
        checks.close();
        database.close();
    }

    @Test
    void inRandomEstatesEachChangeLeavesTheModelOfTheWhole() throws IOException {
        for (int seed = 0; seed < ESTATES; seed++) {
            Random random = new Random(seed);
            RandomEstate estate = new RandomEstate(random, PROCESSES);
            Set<String> live = new HashSet<>();
            for (int step = 0; step < 3 * PROCESSES; step++) {
                int process = random.nextInt(PROCESSES);
                String name = "p" + process;
                if (random.nextInt(4) == 0 && live.remove(name)) {
                    change("e" + seed, new Change.Retire(name));
                } else {
                    Composition version = estate.version(process);
                    deploy("e" + seed, name, seed % 2 == 0 ? version : version.file("deploy.xml", "<none/>"));
                    live.add(name);
                }
                // Several changes may come before the next model.
                if (random.nextInt(4) > 0) {
                    remodel("e" + seed);
                }
            }
        }
        System.out.printf("%.0f models patched, %.0f made whole%n", made("neighbourhood"), made("whole"));
        assertThat(made("neighbourhood")).isPositive();
    }

    @Test
    void theOtherCallersOfASharedProviderAreNotReadAgain() throws IOException {
        deploy("e", "ledger", ledger().file("choreogate.yaml", "monitor: {deadlines: {ledger: 5s}}"));
        for (String shop : List.of("a", "b", "c")) {
            deploy("e", "shop-" + shop, shop(shop));
        }
        remodel("e");
        MonitorModel before = models.get("e").patchwork().model();

        deploy("e", "shop-a", shop("a"));
        assertThat(remodel("e")).isEqualTo("neighbourhood");
        assertThat(last(models.get("e").patchwork().model().processes())).isSameAs(last(before.processes()));

        deploy("e", "shop-a", new Composition().process("shop", forClient()));
        assertThat(remodel("e")).isEqualTo("neighbourhood");
        for (String shop : List.of("b", "c")) {
            change("e", new Change.Retire("shop-" + shop));
            remodel("e");
        }
    }

    @Test
    void aSettingHoldsForServicesOfOtherDeploymentsAndGoesWithItsOwn() throws IOException {
        Composition plain = new Composition().process("loner", forClient());
        deploy("e", "ledger", ledger());
        deploy("e", "loner", plain);
        deploy("e", "other", new Composition().process("other", forClient()));
        remodel("e");

        deploy(
                "e",
                "loner",
                plain.copy().file("choreogate.yaml", "monitor: {deadlines: {ledger: 5s}, unobserved: [other]}"));
        assertThat(remodel("e")).isEqualTo("whole");
        deploy("e", "ledger", ledger());
        assertThat(remodel("e")).isEqualTo("neighbourhood");
        deploy("e", "ledger", new Composition().process("ledger", start("shop", "audit"), reply("shop", "audit")));
        assertThat(remodel("e")).isEqualTo("whole");
        deploy("e", "loner", plain);
        assertThat(remodel("e")).isEqualTo("whole");
    }

    private static Composition ledger() {
        return new Composition().process("ledger", start("shop", "book"), reply("shop", "book"));
    }

    private static Composition shop(String name) {
        return new Composition().process("shop", forClient(call("ledger", "book"), call("bank" + name, "charge")));
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }

    private void deploy(String environment, String name, Composition version) throws IOException {
        change(environment, new Change.Deploy(name, Files.write(folder.resolve("upload"), Api.zip(version))));
    }

    private void change(String environment, Change.Item item) {
        new Admission(database, folder, checks, new Dispatch(PerEnvironment.NONE, List.of()), false)
                .decide(new Change(environment, List.of(item), "test", false, Optional.of("any estate will do")));
    }

    /** Holds the next model to that of the whole, and tells how much was read for it. */
    private String remodel(String environment) {
        double patched = made("neighbourhood");
        LiveModel next = new Modeller(database, folder, checks, meters)
                .next(environment, models.getOrDefault(environment, LiveModel.EMPTY))
                .orElseThrow();
        LiveModel whole = new Modeller(database, folder, checks, new SimpleMeterRegistry())
                .next(environment, LiveModel.EMPTY)
                .orElseThrow();
        models.put(environment, next);
        assertThat(next.versions()).isEqualTo(whole.versions());
        assertThat(next.patchwork().model().processes().stream().map(ModellerTest::facts))
                .as(environment)
                .isEqualTo(whole.patchwork().model().processes().stream()
                        .map(ModellerTest::facts)
                        .toList());
        assertThat(routes(next.patchwork().model()))
                .as(environment)
                .containsExactlyInAnyOrderElementsOf(routes(whole.patchwork().model()));
        return made("neighbourhood") > patched ? "neighbourhood" : "whole";
    }

    private double made(String extent) {
        return meters.find("choreogate.models").tag("read", extent).counters().stream()
                .mapToDouble(counter -> counter.count())
                .sum();
    }

    private static List<Object> facts(Automaton process) {
        return List.of(
                process.name(),
                new TreeSet<>(process.entries()),
                process.joined(),
                Objects.hash(process.symbols(), process.edges(), process.ends()));
    }

    /**
     * Without what depends on the order of the archives: numbers, which of two namesakes has the short name, and whose
     * copy of the schemas counts.
     */
    private static List<List<Object>> routes(MonitorModel model) {
        return model.routes().stream()
                .map(route -> {
                    Service service = model.services().get(route.service());
                    return List.<Object>of(
                            service.aliases().get(0),
                            route.signature().operation(),
                            Set.copyOf(route.senders()),
                            Set.copyOf(route.receivers()),
                            Set.of(route.caller().split(" or ")),
                            route.scope(),
                            route.served(),
                            route.unobserved(),
                            route.deadline() == null ? 0 : route.deadline().millis(),
                            service.callback(),
                            service.paths(),
                            route.signature().requests(),
                            route.signature().responses());
                })
                .toList();
    }
}
