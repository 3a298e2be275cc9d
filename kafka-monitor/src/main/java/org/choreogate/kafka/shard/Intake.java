package org.choreogate.kafka.shard;

import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.kafka.wire.Batch;
import org.choreogate.kafka.wire.Codec;
import org.choreogate.kafka.wire.Doubt;

/** The records that publishers have written to this partition. They wait in the store until a round takes them. */
final class Intake {
    private static final int MOST_WAITING_BYTES = 4 << 20;

    final Roll roll;

    private final Store store;
    private final Models models;
    private final Tally tally;
    private final Deque<Long> inbox;
    private long waitingBytes;
    private long offset;

    @SuppressWarnings("ArrayRecordComponent") // It is only written and read.
    record Letter(long offset, long stamp, byte[] bytes) {}

    Intake(Store store, Roll roll, long offset, Models models, Tally tally) {
        this.store = store;
        this.roll = roll;
        this.offset = offset;
        this.models = models;
        this.tally = tally;
        inbox = new ArrayDeque<>(store.numbers(Store.Shelf.INBOX));
        inbox.forEach(number -> waitingBytes += letter(number).bytes().length);
    }

    /** That of the last record that was taken. */
    long offset() {
        return offset;
    }

    boolean isFull() {
        return waitingBytes > MOST_WAITING_BYTES;
    }

    void receive(Letter letter) {
        inbox.add(inbox.isEmpty() ? 0 : inbox.getLast() + 1);
        store.put(Store.Shelf.INBOX, inbox.getLast(), letter);
        waitingBytes += letter.bytes().length;
    }

    private Letter letter(long number) {
        return Objects.requireNonNull(store.get(Store.Shelf.INBOX, number, Letter.class));
    }

    void take(int bytes, Post post, Consumer<Sighting> sightings) {
        for (long left = Math.max(0, waitingBytes - bytes); !inbox.isEmpty() && waitingBytes >= left; ) {
            Letter letter = letter(inbox.getFirst());
            store.delete(Store.Shelf.INBOX, inbox.removeFirst());
            waitingBytes -= letter.bytes().length;
            // The broker forgets the position of workers that have long been away, and they read from the start.
            if (letter.offset() > offset || letter.stamp() > roll.clock()) {
                offset = letter.offset();
                roll.stamped(letter.stamp());
                if (letter.bytes().length > 0) {
                    open(letter.bytes(), post, sightings);
                }
                roll.advance(post::send);
            }
        }
        post.unsettledFrom(roll.watermark());
    }

    /** If a damaged record was a publisher's, the gap in its sequence makes the hole. */
    private void open(byte[] bytes, Post post, Consumer<Sighting> sightings) {
        Batch batch;
        try {
            batch = Codec.read(bytes, Batch.class);
        } catch (UncheckedIOException e) {
            tally.add(Tally.LOST, 1);
            return;
        }
        if (!roll.hear(batch, post::send)) {
            return;
        }
        if (batch.model() != null) {
            models.add(batch.model(), roll.clock());
        }
        batch.doubts().forEach(post::send);
        post.findings.addAll(batch.findings());
        tally.add(Tally.LOST, batch.lost());
        tally.add(Tally.EVENTS, batch.sightings().size());
        for (Sighting sighting : batch.sightings()) {
            if (sighting.time() >= roll.watermark()) {
                sightings.accept(sighting);
            } else {
                tally.add(Tally.LOST, 1);
                post.send(Doubt.hole(sighting.time(), roll.watermark()));
            }
        }
    }
}
