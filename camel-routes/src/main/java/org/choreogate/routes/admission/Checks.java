package org.choreogate.routes.admission;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import org.choreogate.gate.result.Result;
import org.jdbi.v3.core.JdbiException;

/** The bounded pool in which everything heavy runs, so that the API and the proxy keep their own threads. */
public final class Checks implements AutoCloseable {
    private static final int WAITING = 256;

    private final ThreadPoolExecutor pool;
    private final Duration timeLimit;
    private final long maxStates;

    public Checks(int workers, Duration timeLimit, long maxStates) {
        pool = new ThreadPoolExecutor(
                workers, workers, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(WAITING), Batch::deepThread);
        this.timeLimit = timeLimit;
        this.maxStates = maxStates;
    }

    /** @throws Refusal if too many are waiting */
    public <T> CompletableFuture<T> submit(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, pool);
        } catch (RejectedExecutionException e) {
            throw new Refusal(503, "too many checks are waiting; try again later");
        }
    }

    /**
     * Runs work under the limits. A refusal, and a failure of the disk or the database, are thrown on.
     *
     * @param ifUnfinished gets an inconclusive result that says why the work broke off
     */
    public <T> T limited(String input, Function<Limits, T> work, Function<Result, T> ifUnfinished) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        List<Result> mishaps = new ArrayList<>();
        Batch.Job job = new Batch.Job(input, limits -> {
            try {
                outcome.complete(work.apply(limits));
            } catch (Refusal | JdbiException | UncheckedIOException e) {
                outcome.completeExceptionally(e);
            }
            return List.of();
        });
        try {
            new Batch(untimed(), timeLimit).run(List.of(job), mishaps::add);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(503, "the gateway is stopping");
        }
        return mishaps.isEmpty() ? outcome.join() : ifUnfinished.apply(mishaps.get(0));
    }

    /** The limits other than that of time. */
    public Limits untimed() {
        return Limits.none().withStates(maxStates);
    }

    public int running() {
        return pool.getActiveCount();
    }

    public int waiting() {
        return pool.getQueue().size();
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
