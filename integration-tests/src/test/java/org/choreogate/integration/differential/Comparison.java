package org.choreogate.integration.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.rules.Rules;
import org.choreogate.gate.rules.Severity;
import org.choreogate.integration.Checks;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.oracle.Interpreter;
import org.choreogate.integration.oracle.Traces;

/**
 * One composition, judged by the interpreter and by the product. They must find the same errors and warnings. The
 * product must also allow no order of messages to the log that the interpreter does not, and must allow a sample of
 * those that it does.
 *
 * @param expected the verdict by the interpreter
 * @param difference how the product differs, in words that stay the same as the composition shrinks
 */
record Comparison(Verdict expected, Set<String> rules, Optional<String> difference) {
    private static final int SAMPLES = 4;

    /** One cause gives one finding, so the product may leave out the first rule where it reports the second. */
    private static final Map<String, String> TOLD_AS =
            Map.of("unhandled-fault", "deadlock", "deadlock", "conflicting-receive");

    /** Leaves the files that show the difference, if there is one, in the folder. */
    static Comparison of(Composition composition, Path folder) throws IOException {
        Interpreter.Judgement judgement = Interpreter.judge(composition);
        Set<String> rules = judgement.rules();
        Verdict expected = rules.stream().anyMatch(rule -> Rules.severity(rule) == Severity.ERROR)
                ? Verdict.BLOCK
                : rules.isEmpty() ? Verdict.PASS : Verdict.ANNOTATE;
        clear(folder);
        Result result = Checks.check(composition.writeTo(folder));
        Set<String> found = Checks.rules(result);
        TOLD_AS.forEach((rule, other) -> {
            if (rules.contains(rule) && Checks.rules(result).contains(other)) {
                found.add(rule);
            }
        });
        if (result.verdict() != expected
                || !found.equals(rules)
                || !result.unfinished().isEmpty()) {
            String difference = "missed " + without(rules, found) + ", invented " + without(found, rules)
                    + result.error().orElse("") + String.join("; ", result.unfinished());
            return new Comparison(expected, rules, Optional.of(difference));
        }
        return new Comparison(expected, rules, compare(judgement.traces(), Traces.alphabet(composition), folder));
    }

    private static Optional<String> compare(Traces traces, List<String> alphabet, Path folder) throws IOException {
        if (alphabet.isEmpty()) {
            return Optional.empty();
        }
        Random random = new Random(0);
        List<List<String>> samples = Stream.generate(() -> traces.sample(random))
                .limit(SAMPLES)
                .filter(trace -> !trace.isEmpty())
                .distinct()
                .toList();
        List<String> names =
                IntStream.range(0, samples.size()).mapToObj(i -> "SAMPLE" + i).toList();
        if (!violations(traces.allowingAll(alphabet), folder).isEmpty()) {
            return Optional.of("invented a trace");
        }
        String forbidden = IntStream.range(0, samples.size())
                .mapToObj(i -> Traces.forbidding(names.get(i), samples.get(i), alphabet))
                .collect(Collectors.joining());
        String found = samples.isEmpty() ? "" : violations(forbidden, folder);
        return names.stream().allMatch(found::contains) ? Optional.empty() : Optional.of("missed a trace");
    }

    private static String violations(String properties, Path folder) throws IOException {
        Files.writeString(folder.resolve("traces.lts"), properties);
        Result result = Checks.check(folder);
        Stream<String> messages = result.findings().stream()
                .filter(finding -> Set.of("property-violation", "unknown-label").contains(finding.rule()))
                .map(Finding::message);
        return Stream.of(messages, result.error().stream(), result.unfinished().stream())
                .flatMap(texts -> texts)
                .collect(Collectors.joining("\n"));
    }

    private static List<String> without(Set<String> these, Set<String> those) {
        return these.stream().filter(rule -> !those.contains(rule)).toList();
    }

    private static void clear(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
    }
}
