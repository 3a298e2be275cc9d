package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.start;
import static org.choreogate.integration.gateway.Shops.BANK;
import static org.choreogate.integration.gateway.Shops.MUTE;
import static org.choreogate.integration.gateway.Shops.SHOP;
import static org.choreogate.integration.gateway.Shops.SIGNING_SHOP;
import static org.choreogate.integration.gateway.Shops.STRICT_BANK;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** What is admitted, and why. Each test has an environment of its own. */
class AdmissionTest {
    private static TestGateway gateway;
    private static Api api;
    private String env;

    @BeforeAll
    static void open(@TempDir Path data) throws IOException {
        gateway = TestGateway.start(data);
        api = gateway.admin();
    }

    @AfterAll
    static void close() {
        gateway.close();
    }

    @BeforeEach
    void name(TestInfo test) {
        env = test.getTestMethod().orElseThrow().getName();
    }

    @Test
    void aProviderThatWouldDeadlockALiveCallerIsBlockedAndTheOldOneStays() {
        shopAndBank();

        Api.Answer answer = api.deploy(env, "bank", STRICT_BANK).is(409);

        assertThat(answer.json().path("verdict").asText()).isEqualTo("block");
        assertThat(answer.each("/findings", "rule")).contains("deadlock");
        assertThat(answer.each("/findings", "file")).allMatch(file -> file.matches("(shop|bank)\\.zip!/\\w+\\.bpel"));
        assertThat(answer.each("/partners", "name")).containsExactly("shop");
        assertThat(api.live(env)).containsExactly("bank:1", "shop:1");
        assertThat(api.get(path("/decisions?deployment=bank")).each("", "admission"))
                .containsExactly("refused", "clear");
        api.deploy(env + "-empty", "bank", STRICT_BANK).is(201);
    }

    @Test
    void aCallerThatDoesNotFitItsLiveProviderIsBlocked() {
        api.deploy(env, "bank", STRICT_BANK).is(201);
        api.deploy(env, "shop", SHOP).is(409);
        api.deploy(env, "shop", SIGNING_SHOP).is(201);
        assertThat(api.get(path("/matrix")).each("", "provider")).containsExactly("bank");
    }

    @Test
    void aDryRunChangesNothing() {
        String audit = api.get("/api/audit").body();
        api.deploy(env, "shop?dry-run=true", SHOP).is(200);
        api.deploy(env, "mute?dry-run=true", MUTE).is(409);
        api.deploy(env, "shop?dryrun=true", SHOP).is(400);
        api.deploy(env, "shop?dry-run=yes", SHOP).is(400);

        assertThat(api.live(env)).isEmpty();
        assertThat(api.get("/api/environments").each("", "name")).doesNotContain(env);
        assertThat(api.get("/api/audit").body()).isEqualTo(audit);
    }

    @Test
    void aRollbackIsJudgedWithTodaysPartners() {
        api.deploy(env, "bank", STRICT_BANK).is(201);
        api.deploy(env, "bank", BANK).is(201);
        api.deploy(env, "bank", Shops.marked(BANK, 3)).is(201);
        api.deploy(env, "shop", SHOP).is(201);

        api.send("POST", path("/deployments/bank/versions/1/rollback"), "").is(409);
        api.send("POST", path("/deployments/bank/versions/9/rollback"), "").is(404);
        api.send("POST", path("/deployments/bank/versions/2/rollback"), "").is(201);

        Api.Answer history = api.get(path("/deployments/bank/versions"));
        assertThat(history.each("", "state")).containsExactly("live", "superseded", "superseded", "superseded");
        assertThat(history.each("", "digest").get(0))
                .isEqualTo(history.each("", "digest").get(2));
    }

    @Test
    void aProviderCannotLeaveItsCallersAlone() {
        shopAndBank();

        assertThat(retire("bank").is(409).each("/findings", "rule")).containsExactly("lost-provider");
        assertThat(api.deploy(env, "bank", Shops.loner("other")).is(409).each("/findings", "rule"))
                .containsExactly("lost-provider");
        assertThat(api.deploy(env, "second-bank", STRICT_BANK).is(409).each("/findings", "rule"))
                .contains("lost-provider");

        retire("shop").is(200);
        retire("bank").is(200);
        retire("bank").is(404);
        assertThat(api.live(env)).isEmpty();
        assertThat(api.get(path("/matrix")).json()).isEmpty();
    }

    @Test
    void onlyConversationsThatMeetTheChangeAreChecked() {
        api.deploy(env, "ledger", provider("ledger", "shop")).is(201);
        for (String team : List.of("a", "b", "c")) {
            api.deploy(env, "bank" + team, provider("bank" + team, "shop")).is(201);
            api.deploy(env, "shop" + team, caller("shop", "bank" + team, "ledger"))
                    .is(201);
        }

        assertThat(api.deploy(env, "bankb", provider("bankb", "shop")).is(201).each("/partners", "name"))
                .containsExactly("ledger", "shopb");
        assertThat(api.deploy(env, "ledger", provider("ledger", "shop")).is(201).each("/partners", "name"))
                .hasSize(6);
    }

    @Test
    void aCallerThatJoinsAnothersConversationIsCheckedWithIt() {
        Composition market = new Composition()
                .process(
                        "market",
                        start("seller", "offer"),
                        receive("buyer", "bid"),
                        reply("seller", "offer"),
                        reply("buyer", "bid"));
        api.deploy(env, "market", market).is(201);
        api.deploy(env, "seller", new Composition().process("seller", forClient(call("market", "offer"))))
                .is(201);
        api.deploy(env, "buyer", new Composition().process("buyer", forClient(call("market", "bid"))))
                .is(201);

        Composition idler = new Composition().process("buyer", forClient(either(call("market", "bid"), Acts.EMPTY)));
        assertThat(api.deploy(env, "buyer", idler).is(409).each("/partners", "name"))
                .containsExactly("market", "seller");
    }

    @Test
    void aCallersPropertyHoldsAgainstItsProvider() {
        String rule = "progress PAYS = {invoke_bank_vault_run}";
        api.deploy(env, "bank", bankThat(call("vault", "run"))).is(201);
        api.deploy(env, "shop", caller("shop", "bank").file("rules.lts", rule)).is(201);

        assertThat(api.deploy(env, "bank", bankThat(either(call("vault", "run"), Acts.EMPTY)))
                        .is(409)
                        .each("/findings", "rule"))
                .contains("progress-violation");
    }

    @Test
    void aChangeMustSuitOlderVersionsWhileTheyHaveInstances() {
        api.deploy(env, "bank", Shops.TOLERANT_BANK).is(201);
        api.deploy(env, "shop", SHOP).is(201);
        api.send("PUT", path("/deployments/shop/versions/1/instances"), "{'running':3}")
                .is(204);
        api.deploy(env, "shop", SIGNING_SHOP).is(201);

        assertThat(api.deploy(env, "bank", STRICT_BANK).is(409).each("/findings", "message"))
                .anyMatch(message -> message.startsWith("with the running instances of shop version 1"));

        api.send("PUT", path("/deployments/shop/versions/1/instances"), "{'running':0}")
                .is(204);
        api.deploy(env, "bank", STRICT_BANK).is(201);
    }

    @Test
    void aFindingCountsOnlyAgainstTheTeamThatBroughtItIn() {
        shopAndBank();
        Api.Answer forced = api.deploy(env, "bank?override=outage", STRICT_BANK).is(201);
        assertThat(forced.json().path("admission").asText()).isEqualTo("override");
        assertThat(api.get("/api/audit").body()).contains("outage");
        assertThat(api.get(path("/matrix")).each("", "verdict")).containsExactly("block");

        api.deploy(env, "loner", Shops.loner("loner")).is(201);
        Api.Answer caller = api.deploy(env, "shop", Shops.marked(SHOP, 2)).is(201);
        assertThat(caller.each("/inherited", "rule")).contains("deadlock");
        api.deploy(env, "bank", Shops.marked(STRICT_BANK, 3)).is(409);
    }

    @Test
    void aWaiverAdmitsItsFindingUntilItIsWithdrawn() {
        String fingerprint = api.deploy(env, "mute", MUTE)
                .is(409)
                .each("/findings", "fingerprint")
                .get(0);
        String waiver = "{'%s':'%s','owner':'sales','reason':'mended soon','expires':'%s'}";
        api.send("POST", path("/waivers"), waiver.formatted("fingerprint", fingerprint, "2001-01-01"))
                .is(400);
        api.send("POST", path("/waivers"), waiver.formatted("rule", "deadlock", "2999-01-01"))
                .is(201);
        api.deploy(env, "mute", MUTE).is(409);
        JsonNode added = api.send("POST", path("/waivers"), waiver.formatted("fingerprint", fingerprint, "2999-01-01"))
                .is(201)
                .json();

        JsonNode admitted = api.deploy(env, "mute", MUTE).is(201).json();
        assertThat(admitted.at("/waived/0/waiver/owner").asText()).isEqualTo("sales");
        assertThat(api.get(path("/deployments")).each("", "admission")).containsExactly("waived");

        api.send("DELETE", path("/waivers/" + added.path("id")), "").is(204);
        api.deploy(env, "mute", MUTE).is(409);
        assertThat(api.get("/api/audit?limit=4").each("", "action"))
                .containsExactly("refused", "waiver-removed", "admitted", "waiver-added");
    }

    @Test
    void anEnvironmentThatOnlyAnnotatesAdmitsWithTheTrueVerdict() {
        api.send("PUT", path(""), "{'mode':'annotate-only'}").is(200);
        api.deploy(env, "mute", MUTE).is(201);
        assertThat(api.get(path("/deployments")).each("", "verdict")).containsExactly("block");

        api.send("PUT", path(""), "{'mode':'lenient'}").is(400);
        api.send("PUT", path(""), "{'mode':'enforce'}").is(200);
        api.deploy(env, "mute", MUTE).is(409);
    }

    @Test
    void aPartnerThatCannotBeReadWarnsOthersAndDoesNotStopThem() {
        Composition flawed = BANK.copy().file("draft.bpel", "<process");
        assertThat(api.deploy(env, "bank", flawed)
                        .is(409)
                        .json()
                        .path("verdict")
                        .asText())
                .isEqualTo("inconclusive");
        api.deploy(env, "bank?override=now", flawed).is(201);

        assertThat(api.deploy(env, "shop", SHOP).is(201).each("/findings", "rule"))
                .contains("unchecked-partner");
    }

    @Test
    void twoDeploymentsMayHoldTheSameProcess() {
        Composition both = SHOP.copy().process("bank", BANK.processes().get("bank"));
        api.deploy(env, "one", both).is(201);
        api.deploy(env, "other", both).is(201);
        api.deploy(
                        env,
                        "other",
                        both.copy().process("bank", STRICT_BANK.processes().get("bank")))
                .is(409);
    }

    @Test
    void anUnusableUploadIsRefusedInWordsEvenWithAnOverride() throws IOException {
        assertThat(api.deploy(env, "x?override=now", "no zip".getBytes(UTF_8))
                        .is(400)
                        .body())
                .contains("x.zip");
        api.deploy(env, "x", new byte[0]).is(400);
        api.deploy(env, "x", new Composition()).is(400);
        api.deploy(env, "-x", SHOP).is(400);
        assertThat(api.deploy(env, "x", SHOP.copy().file("rules.lts", "property ("))
                        .is(400)
                        .body())
                .contains("x.zip!/rules.lts:1");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("../notes.txt"));
        }
        assertThat(api.deploy(env, "x", bytes.toByteArray()).is(400).body()).contains("points outside");
        assertThat(api.live(env)).isEmpty();
    }

    private void shopAndBank() {
        api.deploy(env, "bank", BANK).is(201);
        api.deploy(env, "shop", SHOP).is(201);
    }

    private static Composition provider(String name, String caller) {
        return new Composition().process(name, start(caller, "run"), reply(caller, "run"));
    }

    private static Composition bankThat(Act step) {
        return new Composition().process("bank", start("shop", "run"), step, reply("shop", "run"));
    }

    private static Composition caller(String name, String... providers) {
        return new Composition()
                .process(
                        name,
                        forClient(Stream.of(providers)
                                .map(other -> call(other, "run"))
                                .toArray(Act[]::new)));
    }

    private Api.Answer retire(String name) {
        return api.send("DELETE", path("/deployments/" + name), "");
    }

    private String path(String rest) {
        return "/api/environments/" + env + rest;
    }
}
