package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.start;
import static org.choreogate.integration.gateway.Engine.soap;
import static org.choreogate.integration.gateway.TestGateway.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The monitoring proxy inside the gateway. */
class TrafficTest {
    private static final String ENV = "production";
    private static final String BANK = "bank-shop/bank";
    private static final String VIOLATIONS = "/api/environments/production/violations";

    @TempDir
    Path data;

    @Test
    void aRunningConversationKeepsItsVersionAcrossANewOneAndARestart() throws Exception {
        try (Engine engine = new Engine()) {
            try (TestGateway gateway = engine.gateway(data)) {
                Api api = gateway.admin();
                api.deploy(ENV, "bank", Shops.bankFor(1)).is(201);
                assertThat(soap(api, BANK, "open", "old").is(200).body()).contains("openResponse");
                api.deploy(ENV, "bank", Shops.bankFor(2)).is(201);
                soap(api, BANK, "open", "new").is(200);
            }
            try (TestGateway gateway = engine.gateway(data)) {
                Api api = gateway.admin();
                for (String conversation : List.of("new", "new", "old", "old")) {
                    soap(api, BANK, "pay", conversation).is(200);
                }

                await("it is posted", () -> engine.requests.stream().anyMatch(one -> one.contains("\"violation\"")));
                assertThat(api.get(VIOLATIONS).each("", "rule")).containsExactly("unexpected-message");
                assertThat(api.get(VIOLATIONS).each("", "conversation").get(0)).contains("old");
                assertThat(api.get("/metrics").body())
                        .contains(
                                "choreogate_findings_total{environment=\"production\",rule=\"unexpected-message\"} 1");
            }
        }
    }

    @Test
    void messagesThatACrashHasHiddenRaiseNoFalseAlarm() throws Exception {
        try (Engine engine = new Engine()) {
            Path saved;
            String stale;
            try (TestGateway gateway = engine.gateway(data)) {
                Composition caller = new Composition()
                        .process(
                                "shop",
                                start("client", "go"),
                                reply("client", "go"),
                                call("bank", "open"),
                                call("bank", "pay"));
                gateway.admin().deploy(ENV, "shop", caller).is(201);
                soap(gateway.admin(), "client-shop/shop", "go", "one").is(200);
                saved = SavedConversationsTest.file(data);
                await(
                        "it is saved",
                        () -> Files.exists(saved) && Files.readString(saved).contains("\"one\""));
                stale = Files.readString(saved);
                soap(gateway.admin(), BANK, "open", "one").is(200);
            }
            Files.writeString(saved, stale);

            try (TestGateway gateway = engine.gateway(data)) {
                assertThat(gateway.admin().get("/metrics").body())
                        .contains("choreogate_conversations_open{environment=\"production\"} 1");
                soap(gateway.admin(), BANK, "pay", "one").is(200);
                assertThat(gateway.admin().get("/metrics").body()).contains("rule=\"unexpected-message\"} 0");
            }
        }
    }

    @Test
    void aVersionInAnOpenConversationIsProtectedUntilThatEnds() throws Exception {
        try (Engine engine = new Engine("go");
                TestGateway gateway = engine.gateway(data)) {
            Api api = gateway.admin();
            api.deploy(ENV, "bank", Shops.TOLERANT_BANK).is(201);
            Composition shop =
                    new Composition().process("shop", start("client", "go"), call("bank", "open"), call("bank", "pay"));
            api.deploy(ENV, "shop", shop).is(201);
            soap(api, "client-shop/shop", "go", "one").is(202);
            api.deploy(ENV, "shop", Shops.SIGNING_SHOP).is(201);

            assertThat(api.deploy(ENV, "bank", Shops.STRICT_BANK).is(409).body())
                    .contains("instances of shop version 1");
            assertThat(api.get("/environments/production/deployments/shop").body())
                    .contains("in 1 open conversation");

            soap(api, BANK, "open", "one").is(200);
            soap(api, BANK, "pay", "one").is(200);
            api.deploy(ENV, "bank", Shops.STRICT_BANK).is(201);
            assertThat(api.get(VIOLATIONS).json()).isEmpty();
        }
    }

    @Test
    void onlyAdmittedServicesAreOpenAndTheyNeverSeeALogin() throws Exception {
        try (Engine engine = new Engine();
                TestGateway gateway = engine.gateway(data)) {
            Api api = gateway.admin();
            soap(api, BANK, "open", "early").is(404);
            api.deploy(ENV, "bank", Shops.BANK).is(201);
            api.deploy(ENV, "mute", Shops.MUTE).is(409);
            soap(api, "client-mute/mute", "ask", "blocked").is(404);
            soap(api, "ode/processes/DeploymentService", "deploy", "around").is(404);

            Api.Answer answer =
                    soap(api, BANK, "open", "one", "Cookie", "own=1; choreogate=2", "Sec-Fetch-Dest", "document");

            assertThat(answer.is(200).response().headers().firstValue("Content-Security-Policy"))
                    .hasValue("sandbox");
            assertThat(engine.requests)
                    .filteredOn(request -> !request.startsWith("/hook"))
                    .singleElement()
                    .asString()
                    .startsWith("/" + BANK + " own=1 <");
        }
    }

    @Test
    void aPartnerReadsItsOwnReportWithItsOwnTrafficAndNoOther() throws Exception {
        try (Engine engine = new Engine();
                TestGateway gateway = engine.gateway(data)) {
            Api api = gateway.admin();
            Api partner = gateway.issue("acme", "partner", ENV, ",'party':'bank'");
            String reports = "/environments/production/reports/";
            partner.get(reports + "bank").is(404);
            api.deploy(ENV, "bank", Shops.bankFor(1)).is(201);
            assertThat(partner.get(reports + "bank").is(200).body()).contains("No violation has been observed");
            api.deploy(ENV, "secret", Shops.loner("secret")).is(201);
            Stream.of("open", "pay", "pay")
                    .forEach(operation -> soap(api, BANK, operation, "one").is(200));
            await("it is stored", () -> !api.get(VIOLATIONS).json().isEmpty());

            assertThat(partner.get("/").body()).contains(reports + "bank");
            assertThat(partner.get(reports + "bank").is(200).body())
                    .contains("Observed traffic", "act:</strong> shop")
                    .doesNotContain("secret");
            partner.get(reports + "secret").is(403);
            partner.get(reports + "index.html").is(403);
            gateway.issue("odd", "partner", ENV, ",'party':'index.html'")
                    .get(reports + "index.html")
                    .is(404);
            assertThat(api.get(reports + "index.html").is(200).body()).contains("href=\"secret.html\"");
            api.get(reports + "secret.html").is(200);
        }
    }

    @Test
    void aHugeCheckHoldsUpNeitherTheApiNorTheProxyNorAnotherChange() throws Exception {
        try (Engine engine = new Engine();
                TestGateway gateway = engine.gateway(data)) {
            Api api = gateway.admin();
            api.deploy(ENV, "bank", Shops.BANK).is(201);
            // The property tells every order of forty parallel calls apart, so nothing can be reduced.
            String steps = IntStream.range(0, 40)
                    .mapToObj(i -> " | invoke_leader_partner%d_price -> P[(3 * i + %1$d) %% 97]".formatted(i))
                    .collect(Collectors.joining());
            Composition huge = Family.HUB
                    .sound(40)
                    .file(
                            "rules.lts",
                            "property ORDER = P[0], P[i:0..96] = (when (i == 0) receive_client_leader_run -> P[0]"
                                    + steps + ").");
            CompletableFuture<Api.Answer> slow = CompletableFuture.supplyAsync(
                    () -> api.deploy(ENV, "huge", huge), work -> new Thread(work).start());
            await("it is being judged", () -> api.get("/metrics").body().contains("choreogate_checks_running 1"));

            soap(api, BANK, "open", "one").is(200);
            api.deploy(ENV, "shop", Shops.SHOP).is(201);

            assertThat(slow).isNotDone();
        }
    }
}
