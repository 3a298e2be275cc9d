package org.choreogate.routes.traffic;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import org.choreogate.conformance.JsonLinesSink;
import org.choreogate.conformance.Violation;
import org.choreogate.routes.admission.Announcer;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Tables;

/** Carries violations to the database and the webhooks. Traffic never waits for it: a flood is dropped and counted. */
public final class Journal {
    private static final int BACKLOG = 10_000;
    private static final int BATCH = 500;

    /** With payloads, a count alone would not bound the memory. */
    private static final int BACKLOG_CHARACTERS = 32 << 20;

    private record Entry(String environment, Violation violation) {
        int weight() {
            String payload = violation.payload();
            return Math.min(
                    BACKLOG_CHARACTERS, violation.message().length() + (payload == null ? 0 : payload.length()));
        }
    }

    private final BlockingQueue<Entry> queue = new ArrayBlockingQueue<>(BACKLOG);
    private final List<Entry> unwritten = new ArrayList<>();
    private final Semaphore room = new Semaphore(BACKLOG_CHARACTERS);
    private final Database database;
    private final Announcer announcer;
    private final Counter dropped;

    public Journal(Database database, Announcer announcer, MeterRegistry meters) {
        this.database = database;
        this.announcer = announcer;
        dropped = Counter.builder("choreogate.findings.dropped")
                .description("Findings that came faster than the database or a webhook took them")
                .register(meters);
    }

    void add(String environment, Violation violation) {
        Entry entry = new Entry(environment, violation);
        if (!room.tryAcquire(entry.weight())) {
            dropped.increment();
        } else if (!queue.offer(entry)) {
            room.release(entry.weight());
            dropped.increment();
        }
    }

    /** What the database does not take is kept for the next time. */
    synchronized void flush() {
        for (int batch = 0; batch <= BACKLOG / BATCH; batch++) {
            queue.drainTo(unwritten, BATCH - unwritten.size());
            if (unwritten.isEmpty()) {
                return;
            }
            if (!database.write(this::write)) {
                dropped.increment(unwritten.size());
            }
            room.release(unwritten.stream().mapToInt(Entry::weight).sum());
            unwritten.clear();
        }
    }

    /** Tells whether the webhooks will hear of them too. */
    private boolean write(Tables tables) {
        boolean hasRoom = tables.outbox().size() <= BACKLOG;
        for (Entry entry : unwritten) {
            String json = JsonLinesSink.line(entry.violation);
            tables.violations(entry.environment).add(json);
            if (hasRoom) {
                announcer.happened(tables, entry.environment, "violation", json);
            }
        }
        unwritten.stream().map(Entry::environment).distinct().forEach(name -> tables.violations(name)
                .forgetOldest());
        return hasRoom;
    }
}
