package org.choreogate.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveServiceTest {
    private static Office office;

    @BeforeAll
    static void start() throws IOException {
        office = new Office();
    }

    @AfterAll
    static void stop() {
        office.close();
    }

    private static Command test(Office.Quirk quirk, String timeout) throws InterruptedException {
        office.quirk = quirk;
        return Command.run(
                "simulate",
                Command.CLAIMS,
                "--against",
                office.origin,
                "--port",
                office.partnersPort,
                "--timeout",
                timeout,
                "--format",
                "json");
    }

    @Test
    void aRightServiceGoesEveryPlannedWay() throws Exception {
        Command tests = test(Office.Quirk.NONE, "2m");

        assertThat(tests.each("conversations", "ending"))
                .as("%s", tests)
                .hasSize(4)
                .containsOnly("passes");
        assertThat(tests.json().at("/coverage/gaps")).isEmpty();
        assertThat(tests.status()).isZero();
        assertThat(tests.err())
                .contains("listening as AssessorService at http://127.0.0.1:" + office.partnersPort + "/assessor");
    }

    @Test
    void aBranchThatTheServiceDecidesOtherwiseIsNoViolation() throws Exception {
        Command tests = test(Office.Quirk.ASSESSES_EVERY_CLAIM, "2m");

        assertThat(tests.each("conversations", "ending"))
                .as("%s", tests)
                .containsOnly("passes", "passes by another way than planned");
        assertThat(tests.json().at("/coverage/gaps").findValuesAsText("reason"))
                .containsExactly("the service did not take that way");
        assertThat(tests.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            NEVER_PAYS                 | 2s | overdue-message    | 52 | the test expected that office sends paid to holder
            PAYS_BEFORE_THE_SIGNATURE  | 2m | unexpected-message | 47 | office sends paid to holder, which no run of the model does here
            PAYS_ANOTHER_CLAIM         | 2m | unexpected-message | 52 | its number is 'ZZ-0000'
            ACCEPTS_WITHOUT_AN_OPINION | 2m | unexpected-message | 21 | office replies to file of holder, which no run
            CRASHES_WITHOUT_AN_OPINION | 2s | unexpected-message | 25 | an undeclared fault (no opinion)
            SENDS_AN_INVALID_NOTE      | 2m | invalid-message    | 47 | does not fit its schema
            PAYS_TWICE                 | 2m | unexpected-message | 52 | office sends paid to holder
            """)
    void aPlantedFaultIsReportedAtItsActivity(
            Office.Quirk quirk, String timeout, String rule, String line, String words) throws Exception {
        Command tests = test(quirk, timeout);

        assertThat(tests.status()).as("%s", tests).isEqualTo(1);
        assertThat(tests.json().path("findings")).anySatisfy(finding -> {
            assertThat(finding.path("rule").asText()).isEqualTo(rule);
            assertThat(finding.path("message").asText()).contains(words);
            assertThat(finding.path("line").asText()).isEqualTo(line);
        });
    }

    @Test
    void aWrongPathIsAFindingAndAClosedPortIsUnusable() throws Exception {
        assertThat(Command.run("simulate", Command.CLAIMS, "--against", office.origin + "/other", "--port", 0)
                        .out())
                .contains("but the answer is HTTP 40", " from " + office.origin + "/other");

        Command closed = Command.run(
                "simulate", Command.CLAIMS, "--against", "http://127.0.0.1:" + Office.freePort(), "--port", 0);
        assertThat(closed.status()).isEqualTo(2);
        assertThat(closed.err()).contains("cannot be reached");
    }

    @Test
    void aProviderOnAnotherHostNeedsAPort() throws Exception {
        assertThat(Command.run("simulate", Command.CLAIMS, "--against", office.origin)
                        .err())
                .contains("AssessorService", "--port");
    }

    @Test
    void withoutAWsdlNothingIsTestedAndNothingPasses(@TempDir Path folder) throws Exception {
        Path alone = Files.copy(Command.SAMPLES.resolve("hotel/rooms.bpel"), folder.resolve("rooms.bpel"));
        Command tests = Command.run("simulate", alone, "--against", office.origin);

        assertThat(tests.out()).contains("test 1 of rooms is not run, because no WSDL describes check");
        assertThat(tests.status()).isEqualTo(3);
        assertThat(Command.run("simulate", alone, "--tests").status()).isEqualTo(3);
    }
}
