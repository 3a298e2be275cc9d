package org.choreogate.conformance.track;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.contract.Ledger;
import org.jspecify.annotations.Nullable;

/** One conversation. There may be millions, so it holds little but references to what they share. */
final class Conversation {
    private static final int MOST_MOVES = 64;
    private static final int[] NO_MOVES = {};

    final Version version;
    /** How many requests the monitor had seen when it began. */
    final long born;

    /** Null once it is not judged: it began too early, has had its finding, or the model cannot follow it. */
    @Nullable
    Standing standing;

    Ledger ledger;
    /** Its state in each negative scenario; none if its beginning was not seen. */
    int[] scenarios = NO_MOVES;
    /** Its latest moves. */
    int[] history = NO_MOVES;
    /** Whether the standing follows from the history alone. */
    boolean replayable = true;

    /** Whether it has been counted as completed. */
    boolean completed;
    /** Whether it has been counted as unjudged. */
    boolean degraded;
    /** Whether something of it was overdue, which also explains why it is unfinished. */
    boolean overdue;

    /** What others keep with it, through a {@link CallTrail}. */
    Map<String, Integer> marks = Map.of();

    long lastSeen;
    List<Key> keys = List.of();
    List<Call> calls = List.of();
    List<Deadlines.Timer> timers = List.of();

    /** The conversation that this has turned out to be a part of. */
    @Nullable
    Conversation mergedInto;

    // Its place in the table.
    Table.@Nullable Queue queue;

    int slot;
    /** Whether it has gone to the shelf, from where it comes back as another object. */
    boolean wasPacked;

    Conversation(Version version, long born, Ledger ledger) {
        this.version = version;
        this.born = born;
        this.ledger = ledger;
    }

    /** One that {@link #isLike} this. */
    Conversation twin(long bornAt) {
        Conversation twin = new Conversation(version, bornAt, ledger);
        twin.standing = standing;
        twin.scenarios = scenarios;
        twin.history = history;
        twin.replayable = replayable;
        twin.completed = completed;
        twin.degraded = degraded;
        twin.overdue = overdue;
        twin.marks = marks;
        twin.queue = queue;
        return twin;
    }

    /** Of two with neither calls nor timers: whether they differ only in their keys' values and their times. */
    boolean isLike(Conversation other) {
        return version == other.version
                && ledger == other.ledger
                && Objects.equals(standing, other.standing)
                && Arrays.equals(scenarios, other.scenarios)
                && Arrays.equals(history, other.history)
                && replayable == other.replayable
                && completed == other.completed
                && degraded == other.degraded
                && overdue == other.overdue
                && marks.equals(other.marks)
                && queue == other.queue
                && hasKeysLike(other.keys);
    }

    private boolean hasKeysLike(List<Key> others) {
        boolean alike = keys.size() == others.size();
        for (int i = 0; alike && i < keys.size(); i++) {
            alike = keys.get(i).scope().equals(others.get(i).scope())
                    && keys.get(i).type().equals(others.get(i).type());
        }
        return alike;
    }

    Conversation whole() {
        Conversation whole = this;
        while (whole.mergedInto != null) {
            whole = whole.mergedInto;
        }
        return whole;
    }

    boolean hasProperties() {
        return keys.stream().anyMatch(Key::fromProperties);
    }

    /** Whether it certainly owes a message. */
    boolean isOpen() {
        return (standing != null && !standing.canEnd()) || !timers.isEmpty();
    }

    /** Whether it is right only if a request is under way. */
    boolean awaitsOvertaken() {
        return !timers.isEmpty() && timers.stream().anyMatch(Deadlines.Timer::isOvertaken);
    }

    boolean hasForgottenMoves() {
        return history.length == MOST_MOVES;
    }

    int[] historyWith(int move) {
        int kept = Math.min(history.length, MOST_MOVES - 1);
        int[] moves = Arrays.copyOfRange(history, history.length - kept, history.length + 1);
        moves[kept] = move;
        return moves;
    }

    void record(int move) {
        replayable &= history.length < MOST_MOVES;
        history = version.share(historyWith(move));
    }

    /** Lists here are immutable, since the smallest of those take no room or little. */
    static <T> List<T> plus(List<T> list, T member) {
        return list.isEmpty()
                ? List.of(member)
                : list.size() == 1
                        ? List.of(list.get(0), member)
                        : Stream.concat(list.stream(), Stream.of(member)).toList();
    }

    static <T> List<T> minus(List<T> list, T member) {
        return list.size() == 1 && list.contains(member)
                ? List.of()
                : list.stream().filter(other -> !other.equals(member)).toList();
    }
}
