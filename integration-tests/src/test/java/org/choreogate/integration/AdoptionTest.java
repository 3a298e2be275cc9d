package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.Checks.SAMPLES;
import static org.choreogate.integration.Checks.choreogate;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.choreogate.gate.api.Choreogate;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Baselines, waivers, severities and {@code --fail-on}. */
class AdoptionTest {
    @TempDir
    Path folder;

    private static Composition stuck(String shop) {
        return new Composition()
                .process(shop, forClient(send(shop + "Depot", "order")))
                .process(shop + "Depot", start(shop, "order"), receive(shop, "pay"));
    }

    private Checks.Outcome check(String yaml, Object... options) throws IOException, InterruptedException {
        Path deployment = stuck("shop").file("choreogate.yaml", yaml).writeTo(folder.resolve("shop"));
        return choreogate(Stream.concat(Stream.of("check", deployment), Stream.of(options))
                .toArray());
    }

    @Test
    void withABaselineOnlyNewFindingsFail() throws IOException, InterruptedException {
        Path baseline = folder.resolve("gate/baseline.json");
        Path estate = folder.resolve("estate");
        stuck("old").writeTo(estate.resolve("one"));

        assertThat(choreogate("check", estate, "--baseline", baseline, "--write-baseline")
                        .status())
                .isZero();
        assertThat(choreogate("check", estate, "--baseline", baseline).out()).contains(": pass (", "not counted");

        stuck("fresh").writeTo(estate.resolve("two"));
        Checks.Outcome later = choreogate("check", estate, "--baseline", baseline);
        assertThat(later.status()).isEqualTo(1);
        assertThat(later.out()).contains("freshDepot waits").doesNotContain("oldDepot waits");
        assertThat(choreogate("check", SAMPLES.resolve("travel-booking"), "--baseline", baseline)
                        .err())
                .contains("that this check did not make");
    }

    @Test
    void anEntryExcusesOneFindingAndNoGraverOne() throws IOException, InterruptedException {
        Path baseline = folder.resolve("baseline.json");
        check("severities: {deadlock: warning}", "--baseline", baseline, "--write-baseline");

        assertThat(check("", "--baseline", baseline).status()).isEqualTo(1);

        check("", "--baseline", baseline, "--write-baseline");
        Path twin = stuck("shop").writeTo(folder.resolve("twin"));
        assertThat(check("", "--baseline", baseline, "--each", twin).out()).endsWith("1 pass, 1 block\n");
    }

    @Test
    void fingerprintsSurviveReformattingMovedLinesAndAnotherFolder() throws IOException {
        Path original = stuck("shop")
                .process("kiosk", start("visitor", "look"), either(raise("oops"), call("shopDepot", "count")))
                .writeTo(folder.resolve("original"));
        Checks.edit(original.resolve("kiosk.bpel"), "<condition>", "<condition>$undeclared = 1 or ");
        Path moved = Checks.copy(original, folder.resolve("elsewhere/deeper"));
        for (Path file : Checks.files(moved, ".bpel")) {
            String text = Files.readString(file).replace("\n", "").replace("><", ">\r\n\t<!-- moved -->\r\n\t<");
            Files.writeString(file, text.replace("' ", "'\n   ").replace(" or ", "\n  or  "));
        }

        List<Finding> before = Checks.check(original).findings();
        List<Finding> after = Checks.check(moved).findings();

        assertThat(before)
                .extracting(Finding::rule)
                .contains("deadlock", "unhandled-fault", "never-received", "undeclared-name");
        assertThat(after.stream().map(Finding::fingerprint))
                .containsExactlyInAnyOrderElementsOf(
                        before.stream().map(Finding::fingerprint).toList());
        assertThat(after.get(0).position().line())
                .isNotEqualTo(before.get(0).position().line());
    }

    @Test
    void aBaselineOfVersionOneIsStillRead() throws InterruptedException {
        Result result = Choreogate.of(SAMPLES.resolve("marketplace-no-reply"))
                .baseline(Path.of("src/test/resources/baseline-1.json"))
                .check();

        assertThat(result.verdict()).isEqualTo(Verdict.PASS);
        assertThat(result.excused())
                .extracting(excused -> excused.finding().rule())
                .contains("missing-reply");
    }

    @Test
    void aFileThatIsNoBaselineIsNeitherTrustedNorOverwritten() throws IOException, InterruptedException {
        Path other = Files.writeString(folder.resolve("package.json"), "{\"name\": \"mine\"}");

        assertThat(check("", "--baseline", other, "--write-baseline").err()).contains("is not a baseline");
        assertThat(other).content().contains("mine");
        assertThat(check("", "--baseline", folder.resolve("none")).status()).isEqualTo(2);
        assertThat(check("", "--write-baseline").err()).contains("needs --baseline FILE");
        assertThat(check("", "--baseline", Files.writeString(other, "{\"choreogateBaseline\": 2}"))
                        .err())
                .contains("needs a newer Choreogate");
    }

    @Test
    void aBaselineNeverExcusesAnUnfinishedCheck() throws IOException, InterruptedException {
        Path deployment = stuck("shop").file("broken.bpel", "<process").writeTo(folder.resolve("shop"));

        assertThat(choreogate("check", deployment, "--baseline", folder.resolve("b.json"), "--write-baseline")
                        .status())
                .isEqualTo(3);
    }

    @Test
    void aWaiverHoldsUntilItExpires() throws IOException, InterruptedException {
        String fingerprint = Checks.check(stuck("shop").writeTo(folder.resolve("plain")))
                .findings()
                .get(0)
                .fingerprint();
        String waiver =
                "waivers:\n  - fingerprint: " + fingerprint + "\n    owner: ops\n    reason: legacy\n    expires: ";

        assertThat(check(waiver + "2999-12-31", "-v").out())
                .contains("waived by ops until 2999-12-31: legacy", ": pass (");
        assertThat(check(waiver + "2001-01-01").out())
                .contains("The waiver of ops expired on 2001-01-01.", ": block (");
    }

    @Test
    void oneProjectsSettingsDoNotExcuseAnothers() throws IOException {
        stuck("lax").file("choreogate.yaml", "severities: {deadlock: off}").writeTo(folder.resolve("lax"));
        stuck("waived")
                .file("choreogate.yaml", "waivers: [{rule: deadlock, owner: a, reason: b, expires: 2999-01-01}]")
                .writeTo(folder.resolve("waived"));
        stuck("strict").writeTo(folder.resolve("strict"));

        assertThat(Checks.check(folder).findings())
                .filteredOn(finding -> finding.rule().equals("deadlock"))
                .extracting(finding -> finding.parties().get(0))
                .containsExactly("strictDepot");
    }

    @ParameterizedTest
    @CsvSource({
        "error,error,1",
        "error,never,0",
        "warning,error,0",
        "warning,warning,1",
        "note,warning,0",
        "Note,note,1"
    })
    void theStatusFollowsTheSeverityAndFailOn(String severity, String failOn, int status)
            throws IOException, InterruptedException {
        assertThat(check("severities:\n  deadlock: " + severity, "--fail-on", failOn)
                        .status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    wavers: []                                   | unknown key "wavers"; did you mean "waivers"?
                    organisations: {}                            | did you mean "organizations"?
                    severities: {dedlock: note}                  | did you mean "deadlock"?
                    severities: {deadlock: warn}                 | did you mean "warning"?
                    waivers: [{rule: deadlock, raeson: x}]       | did you mean "reason"?
                    waivers: [{rule: deadlock, owner: x}]        | the day on which it expires
                    waivers: {rule: deadlock}                    | must be a list
                    organizations: {Us: [shopp]}                 | did you mean "shop"?
                    organizations: {Us: shop, Them: shop}        | shop already belongs to Us
                    organizations: {shopDepot: shop}             | a party is named shopDepot too
                    """)
    void aMistakeInTheSettingsIsNamedWithItsLine(String yaml, String complaint)
            throws IOException, InterruptedException {
        Checks.Outcome outcome = check("# settings\n" + yaml);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains("choreogate.yaml:2: ", complaint);
    }
}
