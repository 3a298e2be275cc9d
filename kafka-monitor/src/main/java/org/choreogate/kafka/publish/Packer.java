package org.choreogate.kafka.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.track.Doubts;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.kafka.wire.Batch;
import org.choreogate.kafka.wire.Codec;
import org.choreogate.kafka.wire.Doubt;
import org.choreogate.kafka.wire.Finding;
import org.choreogate.kafka.wire.Piece;
import org.jspecify.annotations.Nullable;

/**
 * Makes waves of a publisher's events. A wave has one record for each partition, and must be written before the next.
 * A model goes to every partition ahead of the events that name it.
 */
public final class Packer {
    /** A model that is in use is sent again this often, for workers that begin to read later. */
    private static final long MODEL_MILLIS = 10 * 60_000;
    /** If the clock is set by more, the order of the events around that moment cannot be trusted. */
    private static final long LARGEST_CORRECTION = 100;

    private final long source;
    private final String node;
    private final List<Part> parts;
    private final IdentityHashMap<MonitorModel, Sent> models = new IdentityHashMap<>();

    private long sequence;
    private long promised;
    private long time;
    private @Nullable Long lastOffset;

    private record Sent(long digest, long time) {}

    private static final class Part {
        List<Sighting> sightings = new ArrayList<>();
        List<Doubt> doubts = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        long lost;
        int weight;
    }

    public Packer(long source, String node, int partitions) {
        this.source = source;
        this.node = node;
        parts = IntStream.range(0, partitions).mapToObj(partition -> new Part()).toList();
    }

    /** Says that the publisher exists, and promises nothing new. */
    public List<Batch> greeting() {
        return wave(promised, false, null);
    }

    /** @param offset what turns a tick into the broker's time */
    public List<List<Batch>> pack(Outbox.Load load, long offset, boolean last) {
        long now = Math.max(time, load.tick + offset);
        // These go first, since they are about times that the first wave's promise may cover.
        Part first = parts.get(0);
        if (lastOffset != null && Math.abs(offset - lastOffset) > LARGEST_CORRECTION) {
            first.doubts.add(Doubt.hole(Math.min(time, time + offset - lastOffset), now));
        }
        if (load.lost > 0) {
            first.doubts.add(Doubt.hole(load.firstLost + offset, load.lastLost + offset));
            first.lost = load.lost;
        }
        if (last && load.hasOpenCalls) {
            first.doubts.add(Doubt.hole(now, now));
        }
        lastOffset = offset;
        models.values().removeIf(sent -> now - sent.time() > MODEL_MILLIS);

        List<List<Batch>> waves = new ArrayList<>();
        for (Note.Stamped stamped : load.notes) {
            time = Math.max(time, stamped.tick() + offset);
            Part part = place(stamped, waves);
            part.weight += stamped.note().weight();
            if (part.weight > Codec.PIECE) {
                waves.add(wave(time, false, null));
            }
        }
        time = now;
        waves.add(wave(time, last, null));
        return waves;
    }

    private Part place(Note.Stamped stamped, List<List<Batch>> waves) {
        if (stamped.note() instanceof Note.Seen seen) {
            long model = digest(seen.model(), waves);
            Event event = seen.event();
            Part part = parts.get(Batch.partition(seen.anchor(), parts.size()));
            part.sightings.add(new Sighting(
                    source,
                    stamped.number(),
                    time,
                    model,
                    seen.route(),
                    event.kind(),
                    event.fault(),
                    event.keys(),
                    event.id(),
                    seen.call(),
                    seen.anchor(),
                    seen.payload(),
                    event.addressed()));
            return part;
        }
        Part part = parts.get(Batch.partition(stamped.number(), parts.size()));
        if (stamped.note() instanceof Note.Missed missed) {
            missed.routes().forEach(route -> part.doubts.add(new Doubt(Doubts.Stray.KEYLESS, route, time, time)));
        } else if (stamped.note() instanceof Note.Found found) {
            part.findings.add(found.finding());
        }
        return part;
    }

    private long digest(MonitorModel model, List<List<Batch>> waves) {
        Sent sent = models.get(model);
        if (sent == null) {
            byte[] file = MonitorFile.write(model).getBytes(UTF_8);
            UUID name = UUID.nameUUIDFromBytes(file);
            sent = new Sent(name.getMostSignificantBits() ^ name.getLeastSignificantBits(), time);
            models.put(model, sent);
            List<byte[]> pieces = Codec.pieces(file);
            for (int index = 0; index < pieces.size(); index++) {
                waves.add(wave(time, false, new Piece(sent.digest(), index, pieces.get(index))));
            }
        }
        return sent.digest();
    }

    private List<Batch> wave(long until, boolean last, @Nullable Piece model) {
        List<Batch> wave = new ArrayList<>();
        for (Part part : parts) {
            wave.add(new Batch(
                    source,
                    node,
                    sequence,
                    promised,
                    until,
                    last,
                    part.sightings,
                    part.doubts,
                    part.findings,
                    part.lost,
                    model));
            part.sightings = new ArrayList<>();
            part.doubts = new ArrayList<>();
            part.findings = new ArrayList<>();
            part.lost = 0;
            part.weight = 0;
        }
        sequence++;
        promised = until;
        return wave;
    }
}
