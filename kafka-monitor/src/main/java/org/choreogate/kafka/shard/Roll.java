package org.choreogate.kafka.shard;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.choreogate.kafka.wire.Batch;
import org.choreogate.kafka.wire.Doubt;

/**
 * The publishers that write to one partition, and the time up to which all of them have been heard. Its only clock is
 * the broker's stamp on each record, so reading a partition late gives the same as reading it at once.
 */
final class Roll {
    /** Of a longer silence of the whole partition, only this much counts against a publisher. */
    private static final long LONGEST_STEP = 1_500;
    /** After so long a silence the broker has been away, and time stands as long again for new publishers to find it. */
    private static final long OUTAGE = 5_000;

    private final long skew;
    private final long patience;
    private final Map<Long, Source> sources = new LinkedHashMap<>();

    private long clock;
    private long uptime;
    private long calmAt;
    private long watermark;

    /** @param heard in the partition's uptime */
    record Source(long id, String node, long next, long promised, long heard) {}

    record Saved(List<Source> sources, long clock, long uptime, long calmAt, long watermark) {
        static final Saved NEW = new Saved(List.of(), 0, 0, 0, 0);
    }

    Roll(Bounds bounds, Saved saved) {
        skew = bounds.skew().toMillis();
        patience = bounds.patience().toMillis();
        saved.sources().forEach(source -> sources.put(source.id(), source));
        clock = saved.clock();
        uptime = saved.uptime();
        calmAt = saved.calmAt();
        watermark = saved.watermark();
    }

    Saved save() {
        return new Saved(List.copyOf(sources.values()), clock, uptime, calmAt, watermark);
    }

    long clock() {
        return clock;
    }

    /** An event with an earlier time is too late. */
    long watermark() {
        return watermark;
    }

    int publishers() {
        return sources.size();
    }

    /** Comes before anything else that is done with a record. */
    void stamped(long time) {
        long step = Math.max(0, time - clock);
        uptime += Math.min(step, LONGEST_STEP);
        if (clock > 0 && step > OUTAGE) {
            calmAt = uptime + OUTAGE;
        }
        clock += step;
    }

    /** @return false if the record has been read before */
    boolean hear(Batch batch, Consumer<Doubt> holes) {
        Source known = sources.get(batch.source());
        long expected = known == null ? 0 : known.next();
        if (batch.sequence() < expected) {
            return false;
        }
        if (batch.sequence() > expected) {
            holes.accept(Doubt.hole(known == null ? 0 : known.promised(), batch.from()));
        } else if (known == null && !batch.node().isEmpty()) {
            giveUp(source -> source.node().equals(batch.node()), holes);
        }
        if (batch.last()) {
            sources.remove(batch.source());
        } else {
            long promised = Math.max(batch.until(), known == null ? watermark : known.promised());
            sources.put(
                    batch.source(), new Source(batch.source(), batch.node(), batch.sequence() + 1, promised, uptime));
        }
        return true;
    }

    /** Comes after a record's events have been taken. */
    void advance(Consumer<Doubt> holes) {
        giveUp(source -> uptime - source.heard() > patience, holes);
        if (uptime >= calmAt) {
            long heard = clock;
            for (Source source : sources.values()) {
                heard = Math.min(heard, source.promised());
            }
            // A publisher that joins now may be behind the broker by the skew.
            watermark = Math.max(watermark, heard - skew);
        }
    }

    private void giveUp(Predicate<Source> isGone, Consumer<Doubt> holes) {
        sources.values().stream().filter(isGone).toList().forEach(source -> {
            sources.remove(source.id());
            holes.accept(Doubt.hole(source.promised(), clock));
        });
    }
}
