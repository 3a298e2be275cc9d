package org.choreogate.gate;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;

/**
 * Runs checks side by side, each under its own limits. A check that fails, runs out of memory or overruns its time is
 * inconclusive, and the others go on.
 */
public final class Batch {
    /** Only reserved, not used, until the input really nests that deeply. */
    private static final long STACK_BYTES = 512L << 20;

    /** A search stops itself at the deadline and keeps its findings. Only work that does not is abandoned. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** @param input the name under which a failure of the work is reported */
    public record Job(String input, Function<Limits, List<Result>> work) {}

    private final Limits limits;
    private final Duration timeLimit;
    private final ReadWriteLock heap = new ReentrantReadWriteLock(true);

    /** @param timeLimit for each job, from when it starts */
    public Batch(Limits limits, Duration timeLimit) {
        this.limits = limits;
        this.timeLimit = timeLimit;
    }

    /** A daemon thread whose stack holds the deepest input that the readers accept. */
    public static Thread deepThread(Runnable work) {
        Thread thread = new Thread(null, work, "choreogate", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    /** Hands over the results on the calling thread and in the order of the jobs. */
    public void run(List<Job> jobs, Consumer<Result> sink) throws InterruptedException {
        if (jobs.size() == 1) {
            attempt(jobs.get(0), true).forEach(sink);
            return;
        }
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            Deque<Future<List<Result>>> pending = new ArrayDeque<>();
            for (Job job : jobs) {
                pending.add(pool.submit(() -> attempt(job, false)));
            }
            for (Job job : jobs) {
                List<Result> results;
                try {
                    results = pending.remove().get();
                } catch (ExecutionException e) {
                    results = unfinished(job, Mishap.describe(e));
                }
                results.forEach(sink);
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** The memory that a job lacked may have been taken by another, so it then gets a second try alone. */
    private List<Result> attempt(Job job, boolean alone) throws InterruptedException {
        Lock lock = alone ? heap.writeLock() : heap.readLock();
        FutureTask<List<Result>> task = new FutureTask<>(() -> job.work().apply(limits.withTime(timeLimit)));
        lock.lockInterruptibly();
        try {
            deepThread(task).start();
            return task.get(TimeUnit.NANOSECONDS.convert(timeLimit.plus(GRACE)), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            return unfinished(job, FspCheck.describe(Limit.TIME));
        } catch (ExecutionException e) {
            if (alone || !Mishap.isLackOfMemory(e)) {
                return unfinished(job, Mishap.describe(e));
            }
        } finally {
            task.cancel(true);
            lock.unlock();
        }
        return attempt(job, true);
    }

    private static List<Result> unfinished(Job job, String reason) {
        return List.of(Result.ofDeployment(job.input(), List.of(), List.of(reason), List.of(), Stats.NONE));
    }
}
