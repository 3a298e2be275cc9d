package org.choreogate.checker.analysis;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * When to give up. Searches that run in parallel may share one: they then have one deadline and one progress count.
 * The cap on states holds for each search alone, so that no result depends on which search was faster.
 */
public final class Limits {
    private final long start;
    private final long nanoseconds;
    private final long states;
    private final LongConsumer progress;
    private final AtomicLong total;

    private Limits(long start, long nanoseconds, long states, LongConsumer progress, AtomicLong total) {
        this.start = start;
        this.nanoseconds = nanoseconds;
        this.states = states;
        this.progress = progress;
        this.total = total;
    }

    /** No limit but the memory. */
    public static Limits none() {
        return new Limits(System.nanoTime(), Long.MAX_VALUE, Long.MAX_VALUE, states -> {}, new AtomicLong());
    }

    /** Sets the deadline to this long from now. */
    public Limits withTime(Duration time) {
        return new Limits(System.nanoTime(), TimeUnit.NANOSECONDS.convert(time), states, progress, total);
    }

    /** Lowers the cap on the states of one search; a higher number changes nothing. */
    public Limits withStates(long cap) {
        return new Limits(start, nanoseconds, Math.min(states, cap), progress, total);
    }

    /** The listener is told, often and from any thread, how many states all the searches have explored. */
    public Limits withProgress(LongConsumer listener) {
        return new Limits(start, nanoseconds, states, listener, total);
    }

    long states() {
        return states;
    }

    /** Reports more explored states, and throws when time or memory runs out or the thread was interrupted. */
    void tick(long explored) {
        progress.accept(total.addAndGet(explored));
        if (System.nanoTime() - start >= nanoseconds || Thread.currentThread().isInterrupted()) {
            throw new LimitReached(Limit.TIME);
        }
        // Stopping short of a full heap spares the collector's thrashing, and the other threads an error.
        if (isHeapFullerThan(0.92)) {
            System.gc();
            if (isHeapFullerThan(0.85)) {
                throw new LimitReached(Limit.MEMORY);
            }
        }
    }

    private static boolean isHeapFullerThan(double share) {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > share * runtime.maxMemory();
    }
}
