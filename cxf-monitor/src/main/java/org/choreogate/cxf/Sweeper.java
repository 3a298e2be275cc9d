package org.choreogate.cxf;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.choreogate.conformance.Monitor;

/** Tells a monitor the time once a second, so that it notices what is overdue. */
public final class Sweeper implements AutoCloseable {
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "choreogate-sweeper");
        thread.setDaemon(true);
        return thread;
    });

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches what it throws.
    public Sweeper(Supplier<Monitor> monitor) {
        clock.scheduleWithFixedDelay(() -> sweep(monitor.get()), 1, 1, TimeUnit.SECONDS);
    }

    private static void sweep(Monitor monitor) {
        try {
            monitor.sweep(System.currentTimeMillis());
        } catch (RuntimeException e) {
            Observation.survive(e);
        }
    }

    @Override
    public void close() {
        clock.shutdown();
    }
}
