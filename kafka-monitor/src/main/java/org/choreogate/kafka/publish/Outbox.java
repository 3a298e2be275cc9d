package org.choreogate.kafka.publish;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.Outlet;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.kafka.wire.Finding;
import org.jspecify.annotations.Nullable;

/**
 * Holds events until they are sent. The traffic never waits for it: what does not fit is dropped, and the time of that
 * is kept. Events get their time here, under the lock, so none can appear behind a {@link Load} that has been taken.
 */
public final class Outbox implements Outlet {
    private final long source;
    private final long room;
    private final LongSupplier ticker;
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong unanswered = new AtomicLong();

    private List<Note.Stamped> notes = new ArrayList<>();
    private long weight;
    private long numbers;
    private long lost;
    private long firstLost;
    private long lastLost;
    private long dropped;

    /** All that came before a tick and after the load before it. */
    public static final class Load {
        final List<Note.Stamped> notes;
        final long tick;
        final long lost;
        final long firstLost;
        final long lastLost;
        final boolean hasOpenCalls;

        private Load(Outbox outbox) {
            notes = outbox.notes;
            tick = outbox.ticker.getAsLong();
            lost = outbox.lost;
            firstLost = outbox.firstLost;
            lastLost = outbox.lastLost;
            hasOpenCalls = outbox.unanswered.get() > 0;
        }

        public int size() {
            return notes.size();
        }
    }

    /**
     * @param source a random number
     * @param room how many bytes of heap the events may take
     * @param ticker gives milliseconds that never go back
     */
    public Outbox(long source, long room, LongSupplier ticker) {
        this.source = source;
        this.room = room;
        this.ticker = ticker;
    }

    @Override
    public Outcome request(MonitorModel model, int route, Event event, @Nullable String payload) {
        long call = source + calls.getAndIncrement();
        Key first = event.keys().isEmpty() ? event.id() : event.keys().get(0);
        long anchor = first == null ? call : Sighting.address(first);
        int awaited = model.routes().get(route).signature().hasReply() ? 1 : 0;
        unanswered.addAndGet(awaited);
        add(new Note.Seen(model, route, event, call, anchor, excerpt(payload)));
        return (outcome, answer) -> {
            add(new Note.Seen(model, route, outcome, call, anchor, excerpt(answer)));
            unanswered.addAndGet(-awaited);
        };
    }

    @Override
    public void miss(Collection<String> routes) {
        add(new Note.Missed(List.copyOf(routes)));
    }

    public void found(Violation violation) {
        add(new Note.Found(Finding.of(violation)));
    }

    private static @Nullable String excerpt(@Nullable String payload) {
        return payload == null ? null : Finding.excerpt(payload);
    }

    private synchronized void add(Note note) {
        long tick = ticker.getAsLong();
        int more = note.weight();
        if (weight + more <= room) {
            weight += more;
            notes.add(new Note.Stamped(numbers++, tick, note));
        } else {
            firstLost = lost == 0 ? tick : firstLost;
            lastLost = tick;
            lost++;
            dropped++;
        }
    }

    public synchronized Load take() {
        Load load = new Load(this);
        notes = new ArrayList<>();
        weight = 0;
        lost = 0;
        return load;
    }

    /** How many events it has accepted. */
    public synchronized long accepted() {
        return numbers;
    }

    public synchronized long dropped() {
        return dropped;
    }
}
