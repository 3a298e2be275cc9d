package org.choreogate.routes.traffic;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.choreogate.conformance.JsonLinesSink;
import org.choreogate.conformance.Violation;
import org.choreogate.routes.admission.Announcer;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Tables;

/** Carries violations to the database and the webhooks. Traffic never waits for it: a flood is dropped and counted. */
public final class Journal {
    private static final int BACKLOG = 10_000;
    private static final int BATCH = 500;

    private record Entry(String environment, Violation violation) {}

    private final BlockingQueue<Entry> queue = new ArrayBlockingQueue<>(BACKLOG);
    private final List<Entry> unwritten = new ArrayList<>();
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
        if (!queue.offer(new Entry(environment, violation))) {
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
            database.update(this::write);
            unwritten.clear();
        }
    }

    private void write(Tables tables) {
        boolean isBackedUp = tables.outbox().size() > BACKLOG;
        for (Entry entry : unwritten) {
            String json = JsonLinesSink.line(entry.violation);
            tables.violations(entry.environment).add(json);
            if (isBackedUp) {
                dropped.increment();
            } else {
                announcer.happened(tables, entry.environment, "violation", json);
            }
        }
        unwritten.stream().map(Entry::environment).distinct().forEach(name -> tables.violations(name)
                .forgetOldest());
    }
}
