package org.choreogate.kafka.shard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.conformance.track.Stage;
import org.choreogate.conformance.track.Still;
import org.choreogate.kafka.wire.Finding;

/**
 * A group's conversations after one of the orders in which its events may have happened.
 *
 * @param ahead the identities, ascending, of the events that it has had and some other world has not
 * @param unsaid what is overdue here, and is reported once it is so in every world
 * @param uncounted what is counted if this world is the one that remains
 */
record World(List<Still> conversations, List<Long> ahead, List<Finding> unsaid, List<Counter> uncounted) {
    static final World EMPTY = new World(List.of(), List.of(), List.of(), List.of());

    /** Every event costs as many times as there are. More come only of keys that a conversation has had to forget. */
    private static final int MOST_CONVERSATIONS = 8;

    World after(Stage.Step step) {
        List<Still> kept = step.after();
        List<Counter> counts = both(uncounted, step.counts());
        if (kept.size() > MOST_CONVERSATIONS) {
            Still evicted =
                    Collections.min(kept, Comparator.comparing(Still::open).thenComparingLong(Still::lastSeen));
            kept = kept.stream().filter(still -> !still.equals(evicted)).toList();
            counts = both(counts, evicted.open() ? List.of(Counter.CONVERSATIONS_EVICTED) : List.of());
        }
        List<Finding> lapses = step.lapses().isEmpty()
                ? List.of()
                : step.lapses().stream().map(Finding::of).toList();
        return new World(kept, ahead, both(unsaid, lapses), counts);
    }

    World having(Sighting sighting) {
        return new World(conversations, sorted(ahead, List.of(sighting.identity())), unsaid, uncounted);
    }

    /** With the conversations of another group beside its own. */
    World and(World other) {
        return new World(
                both(conversations, other.conversations),
                sorted(ahead, other.ahead),
                both(unsaid, other.unsaid),
                both(uncounted, other.uncounted));
    }

    boolean has(Sighting sighting) {
        return !ahead.isEmpty() && ahead.contains(sighting.identity());
    }

    boolean owes(Finding finding) {
        return unsaid.stream().anyMatch(finding::isLike);
    }

    World said(Finding finding) {
        List<Finding> rest = new ArrayList<>(unsaid);
        rest.stream().filter(finding::isLike).findFirst().ifPresent(rest::remove);
        return new World(conversations, ahead, rest, uncounted);
    }

    /** Whether the order of its next events can make no difference. */
    boolean isIndifferent() {
        for (Still still : conversations) {
            if (still.isJudged()) {
                return false;
            }
        }
        return !conversations.isEmpty();
    }

    private static List<Long> sorted(List<Long> one, List<Long> other) {
        return one.isEmpty() ? other : both(one, other).stream().sorted().toList();
    }

    static <T> List<T> both(List<T> one, List<T> other) {
        return one.isEmpty()
                ? other
                : other.isEmpty()
                        ? one
                        : Stream.concat(one.stream(), other.stream()).toList();
    }
}
