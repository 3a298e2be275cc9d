package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.Checks.SAMPLES;
import static org.choreogate.integration.Checks.choreogate;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.choreogate.gate.api.Choreogate;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaApiTest {
    @Test
    void itGivesWhatTheCommandPrints(@TempDir Path folder) throws InterruptedException {
        Path sample = SAMPLES.resolve("marketplace-no-reply");

        Result result = Choreogate.of(sample)
                .failures(true)
                .timeLimit(Duration.ofMinutes(1))
                .report(folder);

        assertThat(FailOn.ERROR.outcome(result)).isEqualTo(Verdict.BLOCK);
        assertThat(ReportFormat.JSON.render(List.of(result), FailOn.ERROR, false))
                .isEqualTo(choreogate("check", sample, "--failures", "--format", "json")
                        .out());
        assertThat(folder.resolve("seller.html")).isNotEmptyFile();
    }

    @Test
    void unusableInputIsAResultAndNoException(@TempDir Path folder) throws InterruptedException {
        Choreogate sample = Choreogate.of(SAMPLES.resolve("marketplace"));

        assertThat(List.of(
                        Choreogate.of(folder).check(),
                        Choreogate.of().check(),
                        sample.baseline(folder).check()))
                .allMatch(result -> result.verdict() == Verdict.ERROR);
        assertThat(sample.check().verdict()).isEqualTo(Verdict.PASS);
    }
}
