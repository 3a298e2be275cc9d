package org.choreogate.gate.fsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.rules.Severity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FspCheckTest {
    private static final FspCheck DEFAULTS = new FspCheck(Optional.empty(), true, false);
    private static final FspCheck UNREDUCED = new FspCheck(Optional.empty(), false, false);

    @TempDir
    Path folder;

    private List<Result> check(FspCheck options, String text, Limits limits) throws IOException {
        return options.check(
                Files.writeString(folder.resolve("model.lts"), text).toString(), limits);
    }

    private Result check(FspCheck options, String text) throws IOException {
        List<Result> results = check(options, text, Limits.none());
        return results.get(results.size() - 1);
    }

    private Finding only(String text) throws IOException {
        List<Finding> findings = check(DEFAULTS, text).findings();
        assertThat(findings).hasSize(1);
        return findings.get(0);
    }

    @Test
    void aDeadlockSaysWhoWaitsForWhatAndIsTheOnlyFindingItCauses() throws IOException {
        Finding finding = only("P = (go -> a -> b -> P). Q = (b -> a -> Q).\n||C = (P || Q). progress G = {a}");
        assertThat(finding.rule()).isEqualTo("deadlock");
        assertThat(finding.message()).contains("P waits for a.", "Q waits for b.");
        assertThat(finding.position().line()).isEqualTo(2);
        assertThat(finding.trace()).extracting(Step::operation).containsExactly("go");
    }

    @Test
    void aViolatedPropertyIsNamedAlsoUnderPriorityAndHiddenActionsAreInTheTrace() throws IOException {
        Finding finding = only("P = (h -> b -> P). ||H = P \\ {h}.\nproperty S = STOP + {b}.\n||C = (H || S) << {b}.");
        assertThat(finding.message()).isEqualTo("C can violate the property S.");
        assertThat(finding.position().line()).isEqualTo(2);
        assertThat(finding.trace()).extracting(Step::operation).containsExactly("h", "b");
    }

    @Test
    void anIndexPastItsRangeIsExplained() throws IOException {
        assertThat(only("P = Q[0], Q[i:0..1] = (up -> Q[i+1]).").message()).contains("Q.2, used in line 1");
    }

    @Test
    void defaultProgressIsANoteAndAnEndIsNotEvenThat() throws IOException {
        assertThat(only("P = (a -> Q), Q = (b -> Q).").severity()).isEqualTo(Severity.NOTE);
        assertThat(check(DEFAULTS, "P = (a -> END).").findings()).isEmpty();
    }

    @Test
    void anEndViolatesADeclaredProgressProperty() throws IOException {
        assertThat(only("P = (a -> P | b -> END). progress G = {a}").message()).endsWith("no action happens.");
    }

    @Test
    void conditionalProgressLooksAtEveryTerminalSet() throws IOException {
        String model = "P = (x -> X | y -> y -> Y), X = (idle -> X), Y = (ask -> Y) + {answer}. ";
        assertThat(only(model + "progress G = if {ask} then {answer}").trace()).hasSize(2);
        assertThat(check(DEFAULTS, model + "progress G = if {x} then {answer}").findings())
                .isEmpty();
    }

    @Test
    void anAssertionSeesSilentStepsAsLtsaDoes() throws IOException {
        assertThat(only("P = (a -> h -> b -> P) \\ {h}. assert A = [](a -> X b)")
                        .rule())
                .isEqualTo("property-violation");
    }

    @Test
    void anAssertionAboutAnotherCompositeIsANoteAndOneAboutNoneBlocks() throws IOException {
        String model = "P = (a -> P). Q = (b -> Q). ||A = P. ||B = Q. ";
        assertThat(check(DEFAULTS, model + "assert L = []<>a", Limits.none()))
                .extracting(Result::verdict)
                .containsExactly(Verdict.PASS, Verdict.PASS);
        Finding finding = only(model + "assert L = []!typo");
        assertThat(finding.rule()).isEqualTo("unknown-label");
        assertThat(finding.severity()).isEqualTo(Severity.ERROR);
    }

    @Test
    void onlyDeadlockSkipsTheOtherChecks() throws IOException {
        String text = "P = (a -> P | b -> ERROR). progress G = {c} assert A = []!a";
        assertThat(check(new FspCheck(Optional.empty(), true, true), text).findings())
                .isEmpty();
    }

    @Test
    void withoutReductionTheGraphIsCountedAsLtsaComposesIt() throws IOException {
        assertThat(check(UNREDUCED, "P = ({a, b} -> P | c -> ERROR). ||C = P \\ {a, b}.")
                        .stats())
                .isEqualTo(new Stats(1, 0, 1, 2));
        assertThat(check(UNREDUCED, "P = (a -> P) \\ {a}. ||C = (P || P).").stats())
                .isEqualTo(new Stats(2, 0, 1, 1));
        assertThat(check(UNREDUCED, "P = ({a, b} -> END). L = (a -> M | b -> L), M = (a -> M). ||C = (P || L).")
                        .stats())
                .isEqualTo(new Stats(2, 0, 2, 2));
    }

    @Test
    void aLimitIsInconclusiveAlsoWhileCompiling() throws IOException {
        String text = "P = (a -> b -> P). ||FLAT = [1..12]:P. ||RANKED = FLAT << {x}.";
        assertThat(check(UNREDUCED, text, Limits.none().withStates(10)))
                .extracting(Result::verdict)
                .containsExactly(Verdict.INCONCLUSIVE, Verdict.INCONCLUSIVE);
    }

    @Test
    void oneBadTargetDoesNotStopTheOthers() throws IOException {
        List<Result> results = check(DEFAULTS, "P = (a -> P).\n||BAD = Q. ||GOOD = P.", Limits.none());
        assertThat(results).extracting(Result::verdict).containsExactly(Verdict.ERROR, Verdict.PASS);
        assertThat(results.get(0).error().orElseThrow()).endsWith("model.lts:2:9: the process Q is not defined");
    }

    @Test
    void checkingNothingNeverPasses() throws IOException {
        assertThat(check(DEFAULTS, "// empty").error().orElseThrow()).endsWith("defines no process");
        assertThat(check(DEFAULTS, "||C = ().").error().orElseThrow()).endsWith("composes no process");
        assertThat(check(new FspCheck(Optional.of("Q"), true, false), "P = END.")
                        .error()
                        .orElseThrow())
                .endsWith("there is no process Q; the file has P");
        assertThat(DEFAULTS.check(folder.resolve("none.lts").toString(), Limits.none()))
                .extracting(Result::verdict)
                .containsExactly(Verdict.ERROR);
    }
}
