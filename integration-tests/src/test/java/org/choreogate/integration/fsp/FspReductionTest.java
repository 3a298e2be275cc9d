package org.choreogate.integration.fsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.fsp.text.FspPrinter;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FspReductionTest {
    private static final int MODELS = Integer.getInteger("models", 1_000);

    @TempDir
    Path folder;

    private Set<String> errors(String text, boolean reduces) throws IOException {
        Path file = Files.writeString(folder.resolve("model.lts"), text);
        Result result = new FspCheck(Optional.of("SYS"), reduces, false)
                .check(file.toString(), Limits.none())
                .get(0);
        assertThat(result.error()).as(text).isEmpty();
        assertThat(result.unfinished()).as(text).isEmpty();
        return result.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.rule() + " " + finding.subject())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Test
    void reductionAndPrintingChangeNoErrorOfRandomModels() throws IOException {
        Map<String, Integer> counts = new TreeMap<>();
        for (int seed = 0; seed < MODELS; seed++) {
            RandomFsp random = new RandomFsp(seed);
            String text = random.model() + random.requirements();
            Set<String> errors = errors(text, false);
            assertThat(errors(FspPrinter.print(FspParser.parse(text)), true))
                    .as(text)
                    .isEqualTo(errors);
            errors.forEach(error -> counts.merge(error, 1, Integer::sum));
        }
        assertThat(counts)
                .as("each check both fails and passes")
                .containsKeys("deadlock SYS", "progress-violation SYS GOES", "property-violation SYS ORDER")
                .containsKeys("property-violation SYS ANSWERED", "property-violation SYS NEVER")
                .allSatisfy((error, count) -> assertThat(count).isLessThan(MODELS * 9 / 10));
    }

    @Test
    void hidingThatStaysFlatMeansWhatComposingFirstDoes() {
        for (int seed = 0; seed < MODELS; seed++) {
            String text = new RandomFsp(seed).model();
            if (!text.contains("END") && !text.contains("ERROR")) {
                Lts flat = new FspCompiler(FspParser.parse(text)).compose("SYS");
                Lts nested =
                        new FspCompiler(FspParser.parse(text.replace("||INNER", "compose ||INNER"))).compose("SYS");
                assertThat(List.of(flat.states(), flat.transitions(), Set.copyOf(flat.alphabet())))
                        .as(text)
                        .isEqualTo(List.of(nested.states(), nested.transitions(), Set.copyOf(nested.alphabet())));
            }
        }
    }
}
