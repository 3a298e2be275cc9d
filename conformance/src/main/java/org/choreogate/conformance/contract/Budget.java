package org.choreogate.conformance.contract;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a clause, a condition or a stylesheet may spend. It counts the thread's own processor time and allocations, so
 * a busy machine makes no difference.
 */
public final class Budget {
    private static final Duration TIME = Duration.ofSeconds(Integer.getInteger("choreogate.advice.seconds", 2));
    private static final int MEGABYTES = Integer.getInteger("choreogate.advice.megabytes", 256);

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final ThreadLocal<@Nullable Budget> CURRENT = new ThreadLocal<>();

    private final long lastByte = THREADS.getCurrentThreadAllocatedBytes() + ((long) MEGABYTES << 20);
    private final long lastNanosecond = THREADS.getCurrentThreadCpuTime() + TIME.toNanos();

    /** Processor time is dear to read, and cannot run out before this time on the clock. */
    private long nextLook = System.nanoTime() + TIME.toNanos();

    private @Nullable Exceeded exceeded;

    /** Its message ends a sentence about what ran. */
    public static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Exceeded(String limit) {
            super("takes more than " + limit, null, false, false);
        }
    }

    /** What runs within a budget. */
    @FunctionalInterface
    public interface Work<T, E extends Exception> {
        T run() throws E;
    }

    private Budget() {}

    /** @throws Exceeded if what the {@link Sandbox} has compiled spends too much in it */
    public static <T, E extends Exception> T within(Work<T, E> work) throws E {
        Budget budget = new Budget();
        CURRENT.set(budget);
        try {
            T result = work.run();
            budget.check();
            return result;
        } catch (Exception e) {
            if (budget.exceeded != null) {
                throw budget.exceeded;
            }
            throw e;
        } catch (OutOfMemoryError e) {
            throw new Exceeded("the memory that is free");
        } finally {
            CURRENT.remove();
        }
    }

    static void spend() {
        Budget budget = CURRENT.get();
        if (budget != null) {
            budget.check();
        }
    }

    private void check() {
        if (THREADS.getCurrentThreadAllocatedBytes() > lastByte) {
            exceeded = new Exceeded(MEGABYTES + " MB of memory");
        } else if (System.nanoTime() - nextLook > 0) {
            long left = lastNanosecond - THREADS.getCurrentThreadCpuTime();
            nextLook = System.nanoTime() + left;
            exceeded = left < 0 ? new Exceeded(TIME.toSeconds() + " seconds of processor time") : exceeded;
        }
        if (exceeded != null) {
            // Saxon prints any other exception. An xsl:try may catch this one, but the next check throws again.
            throw new UncheckedXPathException(new XPathException("over the budget"));
        }
    }
}
