package org.choreogate.gate.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.choreogate.bpel.model.Position;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultTest {
    @ParameterizedTest
    @CsvSource({
        "dead-activity,  true,  PASS,         0",
        "orphan-message, true,  ANNOTATE,     0",
        "deadlock,       true,  BLOCK,        1",
        "dead-activity,  false, INCONCLUSIVE, 3",
        "orphan-message, false, INCONCLUSIVE, 3",
        "deadlock,       false, BLOCK,        1"
    })
    void anErrorBlocksAndOtherwiseAnUnfinishedCheckIsInconclusive(
            String rule, boolean finished, Verdict verdict, int exitStatus) {
        List<Finding> findings = List.of(finding(rule, "a", new Position("a.bpel", 1, 1)));
        Result result =
                Result.ofDeployment("a", findings, finished ? List.of() : List.of("why"), List.of(), Stats.NONE);

        assertThat(result.verdict()).isEqualTo(verdict);
        assertThat(verdict.exitStatus()).isEqualTo(exitStatus);
    }

    @Test
    void aFingerprintFollowsTheRuleAndTheSubjectButNotThePlace() {
        Position here = new Position("a.bpel", 1, 1);

        assertThat(finding("deadlock", "shop", here).fingerprint())
                .isEqualTo(finding("deadlock", "shop", new Position("moved/a.bpel", 80, 3))
                        .fingerprint())
                .isNotEqualTo(finding("deadlock", "depot", here).fingerprint())
                .isNotEqualTo(finding("missing-reply", "shop", here).fingerprint());
    }

    private static Finding finding(String rule, String subject, Position position) {
        return new Finding(rule, "at " + position, position, subject, List.of());
    }
}
