package org.choreogate.kafka.shard;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.track.Stage;
import org.choreogate.conformance.track.Still;
import org.choreogate.kafka.wire.Batch;
import org.choreogate.kafka.wire.Codec;
import org.choreogate.kafka.wire.Doubt;
import org.choreogate.kafka.wire.Finding;
import org.choreogate.kafka.wire.Piece;

/**
 * Follows the conversations of one partition. Shards work in rounds: each sends every shard one {@link Parcel}, and
 * goes on when it has had one from each. The lowest time in those is the horizon. Every earlier event has reached its
 * conversation, through however many keys, and may be judged.
 */
public final class Shard {
    private static final System.Logger LOG = System.getLogger(Shard.class.getName());

    // A round must end well within a transaction's time, and no shard may run far ahead of the slowest.
    private static final int BYTES_A_ROUND = 1 << 20;
    private static final int BYTES_A_ROUND_WHEN_AHEAD = 64 << 10;
    private static final long AHEAD_MILLIS = 10_000;
    private static final int STEPS_A_ROUND = 20_000;

    private final int number;
    private final int shards;
    private final long skew;
    private final long mostGroups;
    private final Output output;
    private final Store store;
    private final Tally tally;
    private final Models models;
    private final Intake intake;
    private final Groups groups;
    private final Suspense doubts = new Suspense();

    private Stage stage;
    private long round;
    private long horizon;
    private long certain;

    public interface Output {
        /** @param slot no two pieces with the same slot are unread at once, so a topic need keep only the later */
        void send(int shard, String slot, byte[] piece);

        void report(Finding finding);
    }

    /** @param judged the time up to which all conversations have been judged, or 0 */
    public record Status(Map<String, Long> counts, long open, int publishers, long judged) {}

    record Progress(
            int shards,
            long round,
            long horizon,
            long certain,
            long offset,
            Roll.Saved roll,
            Map<Long, Long> models,
            Map<String, Long> counts) {}

    /** Goes on from whatever the store holds. */
    public Shard(int number, int shards, Bounds bounds, Store.Backing backing, Output output) {
        this.number = number;
        this.shards = shards;
        this.output = output;
        skew = bounds.skew().toMillis();
        mostGroups = Math.max(1, bounds.maxConversations() / shards);
        store = new Store(backing);
        Progress progress = Objects.requireNonNullElse(
                store.get(Store.Shelf.PROGRESS, 0, Progress.class),
                new Progress(shards, 0, 0, 0, -1, Roll.Saved.NEW, Map.of(), Map.of()));
        if (progress.shards() != shards) {
            throw new IllegalStateException(
                    "the conversations are spread over " + progress.shards() + " partitions, and not " + shards);
        }
        round = progress.round();
        horizon = progress.horizon();
        certain = progress.certain();
        tally = new Tally(progress.counts());
        models = new Models(store, progress.models());
        intake = new Intake(store, new Roll(bounds, progress.roll()), progress.offset(), models, tally);
        groups = new Groups(store, skew);
        Suspense.Saved saved = store.get(Store.Shelf.DOUBTS, 0, Suspense.Saved.class);
        if (saved != null) {
            saved.doubts().forEach(doubts::add);
        }
        stage = new Stage(models::read, doubts);
    }

    /** Takes a record of the events topic. An empty one only tells the time. */
    public void receive(long offset, long stamp, byte[] bytes) {
        intake.receive(new Intake.Letter(offset, stamp, bytes));
    }

    /** Takes what a shard has sent. */
    public void deliver(byte[] bytes) {
        Piece piece = Codec.read(bytes, Piece.class);
        if (piece.whole() >= (round - 1) * shards) {
            store.put(Store.Shelf.PARCELS, piece);
        }
    }

    /** Whether it should be given no more events for now. */
    public boolean isFull() {
        return intake.isFull();
    }

    public Status status() {
        return new Status(tally.toMap(), groups.agenda.open(), intake.roll.publishers(), Math.max(0, certain));
    }

    /** @return false if a parcel is still missing */
    public boolean step() {
        List<Parcel> parcels = collect();
        if (round > 0 && parcels.isEmpty()) {
            return false;
        }
        learn(parcels);
        Post post = new Post(shards, doubts, skew);
        Directory directory = new Directory(
                store, groups, post, (group, others) -> judge(post).join(group, others));
        parcels.forEach(parcel -> parcel.moves().forEach(directory::move));
        parcels.forEach(parcel -> parcel.links().forEach(directory::link));
        parcels.forEach(parcel -> parcel.redirects().forEach(directory::redirect));
        parcels.forEach(parcel -> parcel.forwards().forEach(one -> directory.place(one.to(), one.sighting())));
        boolean isAhead = intake.roll.watermark() > certain + AHEAD_MILLIS + 4 * skew;
        intake.take(isAhead ? BYTES_A_ROUND_WHEN_AHEAD : BYTES_A_ROUND, post, sighting -> {
            if (Batch.partition(sighting.anchor(), shards) == number) {
                directory.place(sighting.anchor(), sighting);
            } else {
                post.send(new Parcel.Forward(sighting.anchor(), sighting));
            }
        });
        groups.index();
        judgeWhatIsDue(post, directory);
        groups.index();
        evict(directory);
        groups.flush();
        models.expire(horizon, stage::forget);
        send(post);
        return true;
    }

    /** The last round's parcels, or none unless all are there. */
    private List<Parcel> collect() {
        long first = (round - 1) * shards;
        List<byte[]> all = new ArrayList<>();
        for (int from = 0; from < shards; from++) {
            byte[] bytes = store.bytes(Store.Shelf.PARCELS, first + from);
            if (bytes == null) {
                return List.of();
            }
            all.add(bytes);
        }
        for (int from = 0; from < shards; from++) {
            store.delete(Store.Shelf.PARCELS, first + from);
        }
        return all.stream().map(bytes -> Codec.read(bytes, Parcel.class)).toList();
    }

    private void learn(List<Parcel> parcels) {
        horizon =
                Math.max(horizon, parcels.stream().mapToLong(Parcel::low).min().orElse(0));
        certain = parcels.stream().mapToLong(Parcel::judged).min().orElse(0);
        List<Doubt> news =
                parcels.stream().flatMap(parcel -> parcel.doubts().stream()).toList();
        for (Doubt doubt : news) {
            if (number == 0 && doubt.kind() == null && !doubts.hasHole(doubt.from(), doubt.to())) {
                tally.add(Tally.HOLES, 1);
            }
            doubts.add(doubt);
        }
        if (!news.isEmpty()) {
            store.put(Store.Shelf.DOUBTS, 0, new Suspense.Saved(doubts.toList()));
        }
    }

    private Judge judge(Post post) {
        return new Judge(stage, post, tally, skew, horizon, certain);
    }

    private void judgeWhatIsDue(Post post, Directory directory) {
        post.unjudgedFrom(horizon - 2 * skew);
        List<Long> gone = new ArrayList<>();
        int steps = 0;
        for (Agenda.Entry entry : groups.agenda.before(horizon)) {
            if (steps > STEPS_A_ROUND) {
                post.unjudgedFrom(entry.wake() - 2 * skew);
                break;
            }
            Group group = Objects.requireNonNull(groups.find(entry.root()));
            steps += advance(group, post);
            group.worlds.get(0).conversations().forEach(still -> models.use(still.model(), still.lastSeen()));
            if (directory.release(group, horizon)) {
                gone.add(group.root);
            }
        }
        gone.forEach(groups::delete);
    }

    /** A failure that one group causes would come again after every restart, so that group is given up instead. */
    private int advance(Group group, Post post) {
        group.waiting.forEach(sighting -> stage.knows(sighting.model()));
        try {
            return judge(post).advance(group);
        } catch (RuntimeException | StackOverflowError e) {
            if (!tally.toMap().containsKey(Counter.INTERNAL_ERRORS.metricName())) {
                LOG.log(System.Logger.Level.WARNING, "The monitor failed on a conversation, and dropped it", e);
            }
            tally.add(Counter.INTERNAL_ERRORS);
            stage = new Stage(models::read, doubts);
            group.waiting.clear();
            empty(group);
            return 1;
        }
    }

    private static void empty(Group group) {
        group.worlds = List.of(World.EMPTY);
        group.changed = true;
    }

    private void evict(Directory directory) {
        for (OptionalLong root = groups.agenda.surplus(mostGroups);
                root.isPresent();
                root = groups.agenda.surplus(mostGroups)) {
            Group group = Objects.requireNonNull(groups.find(root.getAsLong()));
            group.worlds.get(0).conversations().stream()
                    .filter(Still::open)
                    .forEach(still -> tally.add(Counter.CONVERSATIONS_EVICTED));
            empty(group);
            if (directory.release(group, horizon)) {
                groups.delete(group.root);
            } else {
                groups.agenda.put(group);
            }
        }
    }

    private void send(Post post) {
        for (Finding finding : post.findings) {
            tally.add(finding.rule(), 1);
            output.report(finding);
        }
        List<Parcel> parcels = post.parcels();
        for (int to = 0; to < shards; to++) {
            List<byte[]> pieces = Codec.pieces(Codec.write(parcels.get(to)));
            for (int index = 0; index < pieces.size(); index++) {
                output.send(
                        to,
                        number + "/" + round % 2 + "/" + index,
                        Codec.write(new Piece(round * shards + number, index, pieces.get(index))));
            }
        }
        round++;
        store.put(
                Store.Shelf.PROGRESS,
                0,
                new Progress(
                        shards,
                        round,
                        horizon,
                        certain,
                        intake.offset(),
                        intake.roll.save(),
                        models.save(),
                        tally.toMap()));
    }
}
