package org.choreogate.checker.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LimitsTest {
    private static final Question ERRORS = new Question(Set.of(), Map.of());

    /** An early error, and then a broadcast with more outcomes than any search can list. */
    private static final String HOPELESS =
            """
            GUARD = (oops -> ERROR | go -> toss -> END).
            COIN(I=0) = (toss -> HEADS | toss -> TAILS), HEADS = (show[I] -> END), TAILS = (hide[I] -> END).
            JUDGE(I=0) = (show[I] -> show[(I * 7 + 3) % 61] -> END | hide[I] -> hide[(I * 11 + 5) % 61] -> END).
            ||ALL = (GUARD || forall [i:0..60] (COIN(i) || JUDGE(i))).
            """;

    @ParameterizedTest
    @EnumSource
    void aCapOnStatesIsKeptExactly(Methods method) {
        Outcome outcome = method.search(Models.diners(30), ERRORS, Limits.none().withStates(100));

        assertThat(outcome.stoppedBy()).contains(Limit.STATES);
        assertThat(outcome.states()).isEqualTo(100);
        assertThat(outcome.possible()).isEmpty();
    }

    @Test
    void aGraphOfJustTheAllowedSizeIsComplete() {
        assertThat(Search.unreduced(Models.server(2), ERRORS, Limits.none().withStates(15))
                        .isComplete())
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void aDeadlineThatHasPassedStopsTheSearch(Methods method) {
        assertThat(method.search(Models.diners(30), ERRORS, Limits.none().withTime(Duration.ZERO))
                        .stoppedBy())
                .contains(Limit.TIME);
    }

    @Test
    void whatWasFoundBeforeALimitStillCounts() {
        Outcome outcome =
                Search.reduced(Models.of(HOPELESS), ERRORS, Limits.none().withStates(5000));

        assertThat(outcome.stoppedBy()).contains(Limit.STATES);
        assertThat(outcome.witnesses())
                .anyMatch(witness -> witness.run().labels().equals(List.of("oops")));
    }

    @Test
    void searchesThatShareLimitsShareOneCount() {
        AtomicLong latest = new AtomicLong();
        Limits limits = Limits.none().withProgress(latest::set);
        long one = Search.unreduced(Models.server(9), ERRORS, limits).states();

        Search.unreduced(Models.server(9), ERRORS, limits);

        assertThat(latest.get()).isGreaterThan(one).isLessThanOrEqualTo(2 * one);
    }

    @Test
    void aProductPastTheCapIsRefused() {
        assertThatExceptionOfType(LimitReached.class)
                .isThrownBy(
                        () -> Product.of("P", Models.diners(8), Limits.none().withStates(1000)));
    }

    @Test
    void aFullHeapIsALimitLikeAnyOther() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-Xmx32m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        InSmallHeap.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .containsExactly("MEMORY", "MEMORY");
        assertThat(process.waitFor()).isZero();
    }

    static final class InSmallHeap {
        private InSmallHeap() {}

        public static void main(String[] arguments) {
            System.out.println(Methods.UNREDUCED
                    .search(Models.diners(12), ERRORS)
                    .stoppedBy()
                    .orElseThrow());
            System.out.println(Methods.STUBBORN
                    .search(Models.of(HOPELESS), ERRORS)
                    .stoppedBy()
                    .orElseThrow());
        }
    }
}
