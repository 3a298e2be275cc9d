package org.choreogate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Verdict;
import org.junit.jupiter.api.Test;

class BatchTest {
    @Test
    void resultsComeInTheOrderOfTheJobs() throws InterruptedException {
        List<String> names = IntStream.range(0, 200).mapToObj(i -> "job" + i).toList();

        assertThat(run(names.stream().map(name -> job(name, () -> {})).toArray(Batch.Job[]::new)))
                .map(Result::input)
                .isEqualTo(names);
    }

    @Test
    void aJobThatFailsIsInconclusiveAndTheOthersGoOn() throws InterruptedException {
        Batch.Job faulty = job("faulty", () -> {
            throw new IllegalStateException("broken");
        });

        List<Result> results = run(faulty, job("sound", () -> {}));

        assertThat(results).map(Result::verdict).containsExactly(Verdict.INCONCLUSIVE, Verdict.PASS);
        assertThat(results.get(0).unfinished()).singleElement().asString().contains("internal error", "broken");
    }

    @Test
    void aJobThatRanOutOfMemoryIsTriedOnceMoreAlone() throws InterruptedException {
        AtomicInteger tries = new AtomicInteger();
        Batch.Job crowded = job("crowded", () -> {
            if (tries.incrementAndGet() == 1) {
                throw new OutOfMemoryError();
            }
        });
        Batch.Job huge = job("huge", () -> {
            throw new OutOfMemoryError();
        });

        List<Result> results = run(crowded, huge);

        assertThat(results).map(Result::verdict).containsExactly(Verdict.PASS, Verdict.INCONCLUSIVE);
        assertThat(results.get(1).unfinished()).singleElement().asString().contains("memory");
    }

    @Test
    void aJobThatIgnoresItsDeadlineIsAbandoned() throws InterruptedException {
        Semaphore gate = new Semaphore(0);
        List<Result> results = new ArrayList<>();

        new Batch(Limits.none(), Duration.ofMillis(1))
                .run(List.of(job("stuck", gate::acquireUninterruptibly)), results::add);
        gate.release();

        assertThat(results).map(Result::verdict).containsExactly(Verdict.INCONCLUSIVE);
    }

    @Test
    void aJobMayRecurseHalfAMillionDeep() throws InterruptedException {
        assertThat(run(job("deep", () -> assertThat(depth(500_000)).isEqualTo(500_000))))
                .map(Result::verdict)
                .containsExactly(Verdict.PASS);
    }

    private static int depth(int levels) {
        return levels == 0 ? 0 : 1 + depth(levels - 1);
    }

    private static Batch.Job job(String name, Runnable work) {
        return new Batch.Job(name, limits -> {
            work.run();
            return List.of(Result.ofDeployment(name, List.of(), List.of(), List.of(), Stats.NONE));
        });
    }

    private static List<Result> run(Batch.Job... jobs) throws InterruptedException {
        List<Result> results = new ArrayList<>();
        new Batch(Limits.none(), Duration.ofMinutes(5)).run(List.of(jobs), results::add);
        return results;
    }
}
