package org.choreogate.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.choreogate.gate.result.Verdict;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.oracle.OutOfReach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The product against a direct interpreter of BPEL, on random compositions. {@code -Ddifferential.cases=10000} makes a
 * long run, and {@code -Ddifferential.seed} gives its first seed.
 */
class DifferentialTest {
    private static final int CASES = Integer.getInteger("differential.cases", 300);
    private static final long FIRST_SEED = Long.getLong("differential.seed", 0);
    private static final int MAX_REPORTS = 5;

    @TempDir
    Path folder;

    @Test
    void theProductAndTheInterpreterAgree() throws IOException {
        List<Comparison> judged = new ArrayList<>();
        List<String> reports = new ArrayList<>();
        long seed = FIRST_SEED;
        for (; judged.size() < CASES && reports.size() < MAX_REPORTS; seed++) {
            Composition composition = new Generator(seed).composition();
            Optional<Comparison> comparison = compare(composition, folder);
            comparison.ifPresent(judged::add);
            Optional<String> difference = comparison.flatMap(Comparison::difference);
            if (difference.isPresent()) {
                reports.add(report(seed, composition, difference.get()));
            }
        }
        Map<Verdict, Long> verdicts = judged.stream()
                .collect(Collectors.groupingBy(Comparison::expected, TreeMap::new, Collectors.counting()));
        System.out.println(judged.size() + " of " + (seed - FIRST_SEED) + " compositions judged: " + verdicts);

        assertThat(reports).isEmpty();
        assertThat(verdicts.get(Verdict.PASS)).isGreaterThan(CASES / 4);
        assertThat(verdicts.get(Verdict.BLOCK)).isGreaterThan(CASES / 8);
    }

    /** Shrinks the composition, and keeps its files under target. */
    private String report(long seed, Composition composition, String difference) {
        Composition smallest = Shrinker.shrink(composition, smaller -> {
            try {
                return compare(smaller, folder).flatMap(Comparison::difference).equals(Optional.of(difference));
            } catch (NoSuchElementException notValidBpel) {
                return false;
            }
        });
        Path kept = Path.of("target", "differential", "seed" + seed).toAbsolutePath();
        Set<String> expected = compare(smallest, kept).orElseThrow().rules();
        return "Seed " + seed + ": the product " + difference + "; the interpreter finds " + expected + " in " + kept;
    }

    private static Optional<Comparison> compare(Composition composition, Path folder) {
        try {
            return Optional.of(Comparison.of(composition, folder));
        } catch (OutOfReach e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
