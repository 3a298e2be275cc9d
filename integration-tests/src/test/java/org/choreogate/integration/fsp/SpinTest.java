package org.choreogate.integration.fsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.cli.Main;
import org.choreogate.gate.Gate;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;
import org.choreogate.integration.builder.Family;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** SPIN, which shares no code with the checker, must reach the same verdicts on the Promela export. */
class SpinTest {
    private static final String IGNORE_ERRORS = "-A";
    private static final String IGNORE_DEADLOCKS = "-E";

    @TempDir
    Path folder;

    @BeforeAll
    static void requireSpin() {
        boolean installed = Stream.of("spin", "gcc")
                .allMatch(program -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program))));
        assumeTrue(installed || "true".equals(System.getenv("CI")), "SPIN or gcc is not installed");
    }

    private String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = process.inputReader().lines().collect(Collectors.joining("\n"));
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private void compile(Path input, String... options) throws IOException, InterruptedException {
        StringWriter promela = new StringWriter();
        String[] arguments = Stream.concat(Stream.of("export", input.toString(), "--to", "promela"), Stream.of(options))
                .toArray(String[]::new);
        assertThat(Main.run(new PrintWriter(promela), new PrintWriter(promela), arguments))
                .as("%s", promela)
                .isZero();
        Files.writeString(folder.resolve("model.pml"), promela.toString());
        run("spin", "-a", "model.pml");
        run("gcc", "-w", "-DSAFETY", "-o", "pan", "pan.c");
    }

    private int pan(String option, String figure) throws IOException, InterruptedException {
        String output = run("./pan", "-m200000", "-w20", option);
        Matcher matcher = Pattern.compile(figure).matcher(output);
        assertThat(output).doesNotContain("too small");
        assertThat(matcher.find()).as(output).isTrue();
        return Integer.parseInt(matcher.group(1));
    }

    private boolean finds(String option) throws IOException, InterruptedException {
        return pan(option, "errors: (\\d+)") > 0;
    }

    private static List<String> errors(Result result) {
        assertThat(result.error()).isEmpty();
        return result.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(Finding::rule)
                .toList();
    }

    @Test
    void spinFindsTheSameDeadlocksErrorsAndStatesInRandomModels() throws IOException, InterruptedException {
        Set<Set<String>> kinds = new HashSet<>();
        for (int seed = 0; seed < Integer.getInteger("models", 16); seed++) {
            String text = new RandomFsp(seed).model();
            Path file = Files.writeString(folder.resolve("model.lts"), text);
            Result result = new FspCheck(Optional.of("SYS"), false, false)
                    .check(file.toString(), Limits.none())
                    .get(0);
            List<String> errors = errors(result);
            kinds.add(Set.copyOf(errors));
            compile(file, "--target", "SYS");
            assertThat(finds(IGNORE_ERRORS)).as(text).isEqualTo(errors.contains("deadlock"));
            assertThat(finds(IGNORE_DEADLOCKS)).as(text).isEqualTo(errors.contains("property-violation"));
            if (errors.isEmpty() && !text.contains("END")) {
                assertThat(pan(IGNORE_ERRORS, "(\\d+) states, stored") - 1L)
                        .as(text)
                        .isEqualTo(result.stats().states());
            }
        }
        assertThat(kinds).contains(Set.of(), Set.of("deadlock"), Set.of("property-violation"));
    }

    static List<Path> samples() throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("..", "wsdl-samples"))) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void spinConfirmsTheVerdictOnEachSample(Path sample) throws IOException, InterruptedException {
        confirm(sample);
    }

    @ParameterizedTest
    @EnumSource(Family.class)
    void spinConfirmsTheVerdictsOnEachFamily(Family family) throws IOException, InterruptedException {
        confirm(family.sound(2).writeTo(folder.resolve("sound")));
        confirm(family.broken(2).writeTo(folder.resolve("broken")));
    }

    private void confirm(Path deployment) throws IOException, InterruptedException {
        List<String> errors = errors(Gate.check(List.of(deployment.toString()), false, Limits.none()));
        compile(deployment);
        assertThat(finds(IGNORE_ERRORS) || finds(IGNORE_DEADLOCKS))
                .as("%s", errors)
                .isEqualTo(!errors.isEmpty());
    }
}
