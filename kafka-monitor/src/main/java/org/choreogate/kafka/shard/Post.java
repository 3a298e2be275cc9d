package org.choreogate.kafka.shard;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.choreogate.kafka.wire.Batch;
import org.choreogate.kafka.wire.Doubt;
import org.choreogate.kafka.wire.Finding;

/** Collects what a shard has to say in one round. */
final class Post {
    final List<Finding> findings = new ArrayList<>();

    private final List<Parcel> parcels;
    private final Suspense known;
    private final Suspense doubts = new Suspense();
    private final long skew;
    private long low = Long.MAX_VALUE;
    private long judged = Long.MAX_VALUE;

    Post(int shards, Suspense known, long skew) {
        this.known = known;
        this.skew = skew;
        parcels = Stream.generate(() -> new Parcel(
                        0, 0, List.of(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>()))
                .limit(shards)
                .toList();
    }

    private Parcel to(long address, long time) {
        unsettledFrom(time);
        return parcels.get(Batch.partition(address, parcels.size()));
    }

    void send(Parcel.Move move) {
        to(move.to(), move.time()).moves().add(move);
        move.group().waiting().stream().findFirst().ifPresent(first -> unjudgedFrom(first.time()));
    }

    void send(Parcel.Link link) {
        to(link.to(), link.time()).links().add(link);
    }

    void send(Parcel.Redirect redirect) {
        to(redirect.key(), Long.MAX_VALUE).redirects().add(redirect);
    }

    void send(Parcel.Forward forward) {
        to(forward.to(), forward.sighting().time()).forwards().add(forward);
    }

    /** Tells every shard, for as long before and after as clocks may differ. */
    void send(Doubt doubt) {
        Doubt wide =
                new Doubt(doubt.kind(), doubt.route(), doubt.from() - skew, Math.max(doubt.to(), doubt.to() + skew));
        if (!known.covers(wide)) {
            doubts.add(wide);
        }
    }

    void unsettledFrom(long time) {
        low = Math.min(low, time);
    }

    void unjudgedFrom(long time) {
        judged = Math.min(judged, time);
    }

    List<Parcel> parcels() {
        List<Doubt> told = doubts.toList();
        return parcels.stream()
                .map(one -> new Parcel(low, judged, told, one.moves(), one.links(), one.redirects(), one.forwards()))
                .toList();
    }
}
