package org.choreogate.kafka.shard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.choreogate.conformance.track.Doubts;
import org.choreogate.kafka.wire.Doubt;
import org.jspecify.annotations.Nullable;

/** A set of {@link Doubt}s. Those that overlap are one, and so are the oldest of too many, which only excuses more. */
final class Suspense implements Doubts {
    private static final int MOST_HOLES = 1024;
    private static final int MOST_STRAYS = 64;
    private static final Subject HOLES = new Subject(null, "");

    private final Map<Subject, TreeMap<Long, Long>> stretches = new LinkedHashMap<>();

    private record Subject(@Nullable Stray kind, String route) {}

    record Saved(List<Doubt> doubts) {}

    boolean covers(Doubt doubt) {
        return end(new Subject(doubt.kind(), doubt.route()), doubt.from()) >= doubt.to();
    }

    void add(Doubt doubt) {
        TreeMap<Long, Long> all =
                stretches.computeIfAbsent(new Subject(doubt.kind(), doubt.route()), key -> new TreeMap<>());
        long from = doubt.from();
        long to = doubt.to();
        for (var met = all.floorEntry(to); met != null && met.getValue() >= from; met = all.floorEntry(to)) {
            from = Math.min(from, met.getKey());
            to = Math.max(to, met.getValue());
            all.remove(met.getKey());
        }
        all.put(from, to);
        if (all.size() > (doubt.kind() == null ? MOST_HOLES : MOST_STRAYS)) {
            long oldest = all.pollFirstEntry().getKey();
            all.put(oldest, all.pollFirstEntry().getValue());
        }
    }

    @Override
    public boolean hasHole(long from, long to) {
        return end(HOLES, to) >= from;
    }

    @Override
    public long latest(Stray kind, String route, long time) {
        return end(new Subject(kind, route), time);
    }

    /** Of the last stretch that has begun at this time. */
    private long end(Subject subject, long time) {
        TreeMap<Long, Long> all = stretches.get(subject);
        Map.Entry<Long, Long> last = all == null ? null : all.floorEntry(time);
        return last == null ? Long.MIN_VALUE : last.getValue();
    }

    List<Doubt> toList() {
        List<Doubt> doubts = new ArrayList<>();
        stretches.forEach((subject, all) ->
                all.forEach((from, to) -> doubts.add(new Doubt(subject.kind(), subject.route(), from, to))));
        return doubts;
    }
}
