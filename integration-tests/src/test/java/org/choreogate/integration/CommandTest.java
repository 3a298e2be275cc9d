package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.Checks.SAMPLES;
import static org.choreogate.integration.Checks.choreogate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.cli.Main;
import org.choreogate.integration.Checks.Outcome;
import org.choreogate.integration.builder.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    private static final Path PASSING = SAMPLES.resolve("marketplace");
    private static final Path BLOCKED = SAMPLES.resolve("marketplace-no-reply");

    @TempDir
    Path folder;

    @Test
    void aPassSaysWhatWasWiredAndWhatWasLeftOpen() throws InterruptedException {
        Outcome outcome = choreogate("check", PASSING);

        assertThat(outcome.status()).isZero();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out())
                .contains("seller -> marketplace, on marketplace", "owner of buyer, seller")
                .contains(PASSING + ": pass (", "3 processes, 2 wires");
    }

    @Test
    void eachInputGetsItsLineInOrderAndAnUnusableOneStopsNoOther() throws InterruptedException {
        Outcome outcome = choreogate("check", "--each", "--format", "json", BLOCKED, folder, PASSING + "/");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out().lines().map(line -> line.replace('"', '\'')))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("{'input':'" + BLOCKED + "','verdict':'block'"),
                        line -> assertThat(line).startsWith("{'input':'" + folder + "','verdict':'error','error':'"),
                        line -> assertThat(line).startsWith("{'input':'" + PASSING + "/','verdict':'pass'"));
    }

    @Test
    void oneBlockedInputBlocksTheRun() throws InterruptedException {
        Outcome outcome = choreogate("check", "--each", BLOCKED, PASSING);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).endsWith("2 results: 1 pass, 1 block\n");
    }

    @Test
    void severalPathsAreOneDeployment() throws IOException, InterruptedException {
        Path market = Checks.copy(PASSING, folder.resolve("market"));
        Path seller = Files.createDirectory(folder.resolve("seller"));
        Files.move(market.resolve("seller.bpel"), seller.resolve("seller.bpel"));
        Files.copy(market.resolve("marketplace.wsdl"), seller.resolve("marketplace.wsdl"));

        assertThat(choreogate("check", market, seller).out()).contains(": pass (", "3 processes, 2 wires");
    }

    @ParameterizedTest
    @CsvSource({"missing,", "empty,", "a.bpel, not XML", "a.bpel, <html/>", "a.zip, not a zip", "a.bpel, ''"})
    void badInputGetsOneLineAndStatusTwo(String name, String content) throws IOException, InterruptedException {
        Files.createDirectory(folder.resolve("empty"));
        if (content != null) {
            Files.writeString(folder.resolve(name), content);
        }

        Outcome outcome = choreogate("check", folder.resolve(name));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).hasLineCount(1).contains(name).doesNotContain("Exception");
    }

    @Test
    void anEmptyArgumentIsNotTakenForTheCurrentFolder() throws InterruptedException {
        assertThat(choreogate("check", "")).isEqualTo(new Outcome(2, "", "choreogate: a path is empty\n"));
    }

    @ParameterizedTest
    @CsvSource({
        "check, PATH",
        "chek x, Did you mean",
        "check x --format yaml, --format",
        "check x --time-limit soon, 90s",
        "check x --time-limit 0, above zero",
        "check x --max-states 0, at least 1",
        "export x --to pdf, --to"
    })
    void badArgumentsAreNamed(String arguments, String complaint) throws InterruptedException {
        Outcome outcome = choreogate((Object[]) arguments.split(" ", -1));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(complaint, "--help");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "check --help", "export --help"})
    void helpHasExamples(String arguments) throws InterruptedException {
        Outcome outcome = choreogate((Object[]) arguments.split(" ", -1));

        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).contains("Usage: choreogate", "Examples:");
    }

    @ParameterizedTest
    @CsvSource({"--max-states, 1", "--time-limit, 1ms"})
    void aLimitThatIsReachedIsNeverAPass(String option, String value) throws IOException, InterruptedException {
        Outcome outcome =
                choreogate("check", option, value, Family.BIDDING.sound(100).writeTo(folder));

        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.out()).contains("Not finished", option, ": inconclusive");
    }

    @Test
    void exhaustedMemoryIsNeverAPassAndStopsNoOtherInput() throws IOException, InterruptedException {
        Path large = Family.BIDDING.sound(1_500).writeTo(folder.resolve("large"));

        Outcome outcome = Checks.java(
                folder,
                "-Xmx16m",
                "-XX:ActiveProcessorCount=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "check",
                "--each",
                large,
                PASSING);

        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("memory", large + ": inconclusive", PASSING + ": pass");
    }

    @Test
    void theExportedFspPointsToItsSourceAndChecksAsTheDeploymentDoes() throws IOException, InterruptedException {
        for (Path sample : List.of(PASSING, BLOCKED)) {
            Outcome export = choreogate("export", sample, "--to", "fsp");
            Path model = Files.writeString(folder.resolve("model.lts"), export.out());

            assertThat(export.status()).isZero();
            assertThat(export.out()).contains("receive_seller_marketplace_offer", "marketplace.bpel:");
            assertThat(choreogate("fsp", "check", model).status())
                    .isEqualTo(choreogate("check", sample).status());
        }
    }
}
