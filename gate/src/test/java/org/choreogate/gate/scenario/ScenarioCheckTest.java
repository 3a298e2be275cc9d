package org.choreogate.gate.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.result.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioCheckTest {
    private static final Path SAMPLES = Path.of("..", "chart-samples");

    @TempDir
    Path folder;

    private static Result check(Path path) {
        return ScenarioCheck.check(path.toString(), Limits.none(), (scenarios, implied) -> {});
    }

    private Result check(String body) throws IOException {
        return check(
                Files.writeString(folder.resolve("a.puml"), "@startuml A\n" + body.replace(";", "\n") + "\n@enduml"));
    }

    private static List<String> told(Result result) {
        return result.findings().stream()
                .map(finding -> finding.rule() + ": "
                        + finding.trace().stream().map(Step::operation).collect(Collectors.joining(" ")))
                .toList();
    }

    private void copy(String sample) throws IOException {
        Path file = SAMPLES.resolve(sample);
        Files.copy(file, folder.resolve(file.getFileName()));
    }

    private Result decide(boolean accepts) {
        return ScenarioCheck.check(folder.toString(), Limits.none(), (scenarios, implied) -> {
            try {
                assertThat(
                                accepts
                                        ? Elicitation.accept(folder, scenarios, implied, Limits.none())
                                        : Elicitation.reject(folder, scenarios, implied))
                        .exists();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"boiler/boiler.puml", "boiler-z120/boiler.msc"})
    void rejectingLeadsThroughThePapersImpliedScenariosInBothNotations(String sample) throws IOException {
        copy(sample);

        assertThat(Stream.generate(() -> decide(false)).limit(3).flatMap(result -> told(result).stream()))
                .containsExactly(
                        "implied-scenario: on pressure off on query",
                        "implied-scenario: on pressure pressure off on query",
                        "implied-scenario: on pressure query data command off");
        copy("boiler-settled/rules.puml");
        assertThat(check(folder).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void bothNotationsGiveTheSameFsp() throws UnusableInputException {
        assertThat(ScenarioCheck.fsp(SAMPLES.resolve("boiler-z120").toString(), Limits.none()))
                .isEqualTo(ScenarioCheck.fsp(SAMPLES.resolve("boiler").toString(), Limits.none()))
                .contains("property TRACE_MODEL", "||ARCHITECTURE");
        assertThat(check(SAMPLES.resolve("boiler-settled")).findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"boiler/boiler.puml", "boiler-z120/boiler.msc"})
    void anAcceptedScenarioIsSpecifiedAndChangesNoParty(String sample) throws IOException, UnusableInputException {
        copy(sample);
        String before = ScenarioCheck.fsp(folder.toString(), Limits.none());

        decide(true);

        assertThat(told(check(folder))).containsExactly("implied-scenario: on pressure pressure off on query");
        assertThat(ScenarioCheck.fsp(folder.toString(), Limits.none()))
                .startsWith(before.substring(0, before.indexOf("||ARCHITECTURE")));
    }

    @Test
    void acceptingEndsOnceEveryImpliedScenarioIsAChart() throws IOException {
        assertThat(check("alt; A -> B : x; C -> D : y; else; A -> B : v; C -> D : w; end")
                        .verdict())
                .isEqualTo(Verdict.ANNOTATE);

        decide(true);
        decide(true);

        assertThat(check(folder).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aPartyThatIdlesWhileAnotherHasEndedIsInADeadlock() throws IOException {
        String call = "hnote over A, B : idle; A -> B : ask; B --> A : ask; hnote over B : idle;";

        assertThat(check(call).findings()).singleElement().satisfies(finding -> assertThat(finding.message())
                .endsWith("B idles at idle, while A has ended"));
        assertThat(check(call + "hnote over A : idle").verdict()).isEqualTo(Verdict.PASS);
        assertThat(check("A -> B : ask; hnote over B : done").verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void partiesThatTakeDifferentBranchesCanStop() throws IOException {
        assertThat(told(check(
                        "alt; A -> B : x; C -> D : y; B -> C : p; else; A -> B : v; C -> D : w; B -> C : q; end")))
                .containsExactly("deadlock: v y", "implied-scenario: v y");
    }

    @Test
    void aTraceModelThatIsNotFiniteIsCheckedToABoundThatItNames() throws IOException {
        Result result = check("loop; A -> B : x; C -> D : y; end");

        assertThat(result.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("bounded-check");
            assertThat(finding.message()).contains("not finite", "3 rounds");
        });
        assertThat(check("loop; A -> B : x; end; loop; C -> D : y; end").verdict())
                .isEqualTo(Verdict.PASS);
    }

    @Test
    void aNegativeScenarioThatForbidsASpecifiedRunIsInconsistent() throws IOException {
        copy("boiler/boiler.puml");
        check("group after; Sensor -> Database : pressure; end; group not; Control -> Sensor : off; end");

        assertThat(told(check(folder))).contains("inconsistent-scenarios: on pressure off");
    }

    @Test
    void aChartThatNothingLeadsToIsNoted() throws IOException {
        copy("boiler/boiler.puml");
        check("Control -> Actuator : reset");

        assertThat(told(check(folder))).containsExactly("implied-scenario: on pressure off on query", "unused-chart: ");
    }

    @Test
    void unusableInputIsAnErrorAndALimitIsNoPass() throws IOException {
        assertThat(check(folder).error())
                .hasValueSatisfying(error -> assertThat(error).contains("holds no positive chart"));
        assertThat(check("break").error())
                .hasValueSatisfying(error -> assertThat(error).contains("a.puml:2: "));
        assertThat(ScenarioCheck.check(
                                SAMPLES.resolve("boiler-settled").toString(),
                                Limits.none().withStates(3),
                                (all, run) -> {})
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }
}
