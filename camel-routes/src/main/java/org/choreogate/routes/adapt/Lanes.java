package org.choreogate.routes.adapt;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.choreogate.gate.adaptation.Aspect;

/**
 * Where conditions and stylesheets run. Each adaptation has threads of its own, for half of the processors, so a slow
 * one holds up neither the others nor the proxy. Idle threads end.
 */
final class Lanes {
    private static final int THREADS = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Map<String, Executor> lanes = new ConcurrentHashMap<>();

    /** The future completes on the context. */
    <T> Future<T> compute(Aspect aspect, Context context, Callable<T> work) {
        Promise<T> result = Promise.promise();
        long latest = System.nanoTime() + LONGEST_WAIT.toNanos();
        lanes.computeIfAbsent(aspect.name(), Lanes::lane).execute(() -> {
            try {
                if (System.nanoTime() - latest > 0) {
                    throw new Inapplicable("it cannot keep up with its messages");
                }
                T value = work.call();
                context.runOnContext(now -> result.complete(value));
            } catch (Throwable failure) {
                context.runOnContext(now -> result.fail(failure));
            }
        });
        return result.future();
    }

    private static Executor lane(String name) {
        ThreadPoolExecutor lane =
                new ThreadPoolExecutor(THREADS, THREADS, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = new Thread(task, "adaptation-" + name);
                    thread.setDaemon(true);
                    return thread;
                });
        lane.allowCoreThreadTimeOut(true);
        return lane;
    }
}
