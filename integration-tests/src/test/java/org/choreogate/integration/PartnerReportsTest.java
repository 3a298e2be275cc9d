package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.Checks.SAMPLES;
import static org.choreogate.integration.Checks.choreogate;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Digests;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.Version;
import org.choreogate.gate.page.Reports;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartnerReportsTest {
    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("out");
    }

    private int report(Path deployment, Object... more) throws InterruptedException {
        Checks.Outcome outcome =
                choreogate(Stream.concat(Stream.of("report", deployment, "--out", out()), Stream.of(more))
                        .toArray());
        assertThat(outcome.err()).contains("wrote the reports");
        return outcome.status();
    }

    private String page(String name) throws IOException {
        return Files.readString(out().resolve(name + ".html"));
    }

    private String text(String name) throws IOException {
        return page(name).replaceAll("(?s)<style>.*?</style>|<[^>]*>", " ").replaceAll("\\s+", " ");
    }

    private List<String> files() throws IOException {
        return Checks.files(out(), "").stream()
                .map(file -> out().relativize(file).toString())
                .toList();
    }

    @Test
    void eachPartyGetsOneFileThatOpensWithItsVerdictAndWhoMustAct() throws IOException, InterruptedException {
        Path sample = SAMPLES.resolve("marketplace-no-reply");

        assertThat(report(sample)).isEqualTo(1);

        assertThat(files())
                .containsExactly(
                        "buyer.html",
                        "buyer_owner.html",
                        "index.html",
                        "marketplace.html",
                        "seller.html",
                        "seller_owner.html");
        assertThat(text("seller"))
                .containsSubsequence(
                        "Blocked",
                        "You need not act.",
                        "marketplace must act on 1 error",
                        "Interface Compatible",
                        "Safety Not compatible",
                        "Liveness Not decided",
                        "send offer",
                        "offer reply: never comes",
                        "Suggested fix",
                        "What was assumed",
                        "What was not checked",
                        Digests.of(Files.readAllBytes(sample.resolve("seller.bpel"))),
                        "Choreogate " + Version.text());
        assertThat(text("marketplace")).contains("You must act on 1 error");
        assertThat(text("buyer"))
                .contains("Pass", "The deployment as a whole is blocked")
                .doesNotContain("seller", "offer");
        assertThat(page("index")).contains("href=\"seller.html\"", "marketplace.bpel:");
        for (String file : files()) {
            assertThat(Files.readString(out().resolve(file)))
                    .doesNotContain("<script", "<link", " src=", "url(", "@import");
        }
    }

    /** The hub breaks every kind of rule with both partners, in runs that involve both. */
    private Path marked(String name, Act withFirst) throws IOException {
        Path deployment = new Composition()
                .process(
                        "hub",
                        start("MARKclient", "MARKrun"),
                        send("MARKrival", "MARKbrief"),
                        call("MARKopen", "MARKlookup"),
                        send("alpha", "invite"),
                        withFirst,
                        either(send("alpha", "thanks"), EMPTY),
                        either(send("MARKrival", "MARKunheard"), send("alpha", "unheard")),
                        pick(on("alpha", "bid", EMPTY), on("MARKrival", "MARKbid", EMPTY)),
                        reply("MARKclient", "MARKrun"))
                .process("alpha", start("hub", "invite"), either(send("hub", "bid"), receive("hub", "thanks")))
                .process(
                        "MARKrival",
                        start("hub", "MARKbrief"),
                        either(send("hub", "MARKbid"), receive("hub", "MARKthanks")))
                .file(
                        "MARKrules.lts",
                        "property MARKPROPERTY = (receive_hub_alpha_invite -> invoke_hub_mARKrival_MARKbrief -> MARKPROPERTY).")
                .file(
                        "choreogate.yaml",
                        "waivers:\n- {rule: orphan-message, owner: MARKperson, reason: MARKreason, expires: 2999-01-01}")
                .writeTo(folder.resolve(name));
        Path hub = deployment.resolve("hub.bpel");
        Checks.edit(hub, "<invoke ", "<invoke name='MARKactivity' ");
        Checks.edit(hub, "</condition>", " and 'MARKcondition' != ''</condition>");
        Files.move(hub, deployment.resolve("MARKfile.bpel"));
        return deployment;
    }

    @Test
    void aPartnerSeesNothingOfOtherPartnersOrOfTheInsideOfProcesses() throws IOException, InterruptedException {
        Path old = marked("MARKold", send("alpha", "hint"));
        Path deployment = marked("MARKfolder", sequence(send("alpha", "tip"), send("MARKrival", "MARKtip")));
        Files.writeString(deployment.resolve("MARKbroken.bpel"), "<process MARKjunk");

        report(deployment, "--against", old, "--failures");

        assertThat(page("alpha"))
                .doesNotContainPattern("MARK|mARK")
                .doesNotContain(folder.toString(), ".bpel", ".wsdl");
        assertThat(text("alpha"))
                .contains(
                        "alpha waits for good for thanks from hub",
                        "hub calls unheard on alpha",
                        "now sends tip",
                        "did not finish");
        assertThat(page("MARKrival")).doesNotContain("alpha", "invite", "MARKclient", "MARKopen", "MARKfile");
        assertThat(page("hub")).doesNotContain("MARKactivity", "MARKcondition", "MARKf", "MARKPROPERTY", "MARKreason");
        assertThat(page("index"))
                .contains(
                        "MARKrival",
                        "MARKbrief",
                        "MARKcondition",
                        "MARKfile",
                        "MARKfolder",
                        "MARKbroken",
                        "MARKPROPERTY");
    }

    @Test
    void aSchemaMismatchNamesTheElementButShowsNoPayload() throws IOException, InterruptedException {
        Path deployment = Checks.copy(SAMPLES.resolve("async-order"), folder.resolve("order"));
        Path copy = Files.copy(deployment.resolve("order.wsdl"), deployment.resolve("own.wsdl"));
        Checks.edit(deployment.resolve("warehouse.bpel"), "order.wsdl", "own.wsdl");
        Checks.edit(copy, "xsd:string", "xsd:int");

        report(deployment);

        assertThat(text("index")).contains("For example");
        assertThat(text("warehouse"))
                .contains("that warehouse rejects: /", "Interface Not compatible")
                .doesNotContain("For example", "&lt;");
    }

    @Test
    void anOrganizationGetsOneReportForAllItsParties() throws IOException, InterruptedException {
        report(Family.HUB
                .sound(3)
                .file("choreogate.yaml", "organizations:\n  Acme Ltd: [partner0, partner1]\n  Us: [leader, client]")
                .writeTo(folder.resolve("hub")));

        assertThat(files()).containsExactly("Acme_Ltd.html", "Us.html", "index.html", "partner2.html");
        assertThat(text("Acme_Ltd"))
                .contains("partner0 and partner1, each with leader")
                .doesNotContain("partner2", "client");
    }

    @Test
    void clientsOfDifferentProcessesAreNotOnePartyForTheNameOfTheirLinks() throws IOException, InterruptedException {
        report(new Composition()
                .process("loans", start("client", "borrow"))
                .process("payroll", start("client", "hire"))
                .writeTo(folder.resolve("two")));

        assertThat(files()).contains("loans_client.html", "payroll_client.html").doesNotContain("client.html");
        assertThat(page("loans_client")).contains("borrow").doesNotContain("payroll", "hire");
    }

    @Test
    void aClientThatADeadlockLeavesWaitingIsToldSoButNotWhy() throws IOException, InterruptedException {
        report(new Composition()
                .process("shop", forClient(send("depot", "order"), receive("depot", "goods")))
                .process("depot", start("shop", "order"), receive("shop", "pay"), send("shop", "goods"))
                .writeTo(folder.resolve("stuck")));

        assertThat(text("client"))
                .contains("Blocked", "client waits for good for the reply to run", "You need not act")
                .doesNotContain("depot", "goods");
    }

    @Test
    void aClientThatIsAnsweredIsNotTroubledByADeadlockElsewhere() throws IOException, InterruptedException {
        report(Family.HUB.broken(3).writeTo(folder.resolve("hub")));

        assertThat(text("client")).contains("Pass No fault was found in your exchanges");
        assertThat(text("partner2")).contains("Blocked", "thanks: never comes");
    }

    @Test
    void thePictureIsTheSmallestMachineOfOnePartnersMessages() throws IOException, InterruptedException {
        report(Family.SESSIONS.sound(50).writeTo(folder.resolve("sessions")));

        assertThat(files()).hasSize(54);
        assertThat(text("partner7"))
                .contains("start receive begin receive query send query reply receive query receive end 1 2 3 4 5 ")
                .doesNotContainPattern("partner(?!7)\\d");
        assertThat(page("leader").split("class=\"protocol\"", -1))
                .as("one for the client, and one for all fifty")
                .hasSize(3);
    }

    @Test
    void entangledLinksStillGiveAPicture() throws IOException, InterruptedException {
        report(Family.LINKS.sound(40).writeTo(folder.resolve("links")));

        assertThat(text("partner20")).contains("receive price send price reply");
    }

    @Test
    void oddNamesStayTextAndStayInsideTheFolder() throws IOException, InterruptedException {
        List<String> names =
                List.of("<script>alert(1)</script>", "../x", "/etc/y", "index", "Index", "CON", "a".repeat(400), "..");
        StringBuilder yaml = new StringBuilder("organizations:\n");
        for (int i = 0; i < names.size(); i++) {
            yaml.append("  '")
                    .append(names.get(i))
                    .append("': partner")
                    .append(i)
                    .append('\n');
        }
        Path deployment = Family.HUB
                .broken(names.size())
                .file("choreogate.yaml", yaml.toString())
                .writeTo(folder.resolve("in/<b>"));
        Checks.edit(deployment.resolve("partner5.bpel"), "'thanks'", "'&lt;script>'");
        for (String file : List.of("leader.bpel", "deploy.xml")) {
            Checks.edit(deployment.resolve(file), "'client'", "'../&lt;script>'");
        }
        Path victim = Files.writeString(folder.resolve("in/victim.txt"), "kept");
        Files.createSymbolicLink(Files.createDirectory(out()).resolve("leader.html"), victim);

        report(deployment);

        assertThat(victim).hasContent("kept");
        assertThat(Checks.files(folder, ".html")).hasSize(names.size() + 4).allMatch(file -> out().equals(
                        file.getParent()));
        assertThat(files().stream().map(file -> file.toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates()
                .allMatch(file -> file.matches("\\w[\\w.-]{0,80}"));
        for (String file : files()) {
            assertThat(Files.readString(out().resolve(file))).doesNotContain("<script", "<b>");
        }
        assertThat(page("index")).contains("&lt;script&gt;alert(1)", "Partners");
    }

    @Test
    void observedTrafficIsShownToItsTwoSidesAlone() throws IOException, UnusableInputException {
        Path deployment = Family.HUB.sound(2).writeTo(folder.resolve("hub"));
        Finding violation = new Finding(
                        "unexpected-message", "MARKkey=17", new Position("MARKfile", 1, 1), "s", List.of("partner0"))
                .withTrace(List.of(
                        new Step("leader", "partner1", "price", Step.Kind.REQUEST),
                        new Step("partner0", "leader", "price", Step.Kind.RESPONSE)));

        Reports reports = new Reports(
                Gate.read(List.of(deployment.toString())),
                Checks.check(deployment),
                false,
                Optional.of(List.of(violation)),
                Limits.none());

        assertThat(reports.of("partner0"))
                .contains("Observed traffic", "price between partner0 and leader", "act:</strong> partner0")
                .doesNotContain("MARK", "partner1");
        assertThat(reports.of("partner1")).contains("No violation has been observed");
        assertThat(reports.of("leader")).contains("act:</strong> partner0");
        assertThat(reports.index()).contains("MARKkey=17");
    }

    @Test
    void unusableInputOrAFolderThatCannotBeMadeIsOneLineAndStatusTwo() throws IOException, InterruptedException {
        Checks.Outcome missing = choreogate("report", folder.resolve("nothing"), "--out", out());
        Checks.Outcome blocked =
                choreogate("report", SAMPLES.resolve("marketplace"), "--out", Files.createFile(folder.resolve("file")));

        assertThat(List.of(missing.status(), blocked.status())).containsOnly(2);
        assertThat(out()).doesNotExist();
        assertThat(blocked.err()).hasLineCount(1).contains("is not a folder");
    }
}
