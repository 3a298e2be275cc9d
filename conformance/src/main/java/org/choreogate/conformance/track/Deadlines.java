package org.choreogate.conformance.track;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.model.Route;
import org.jspecify.annotations.Nullable;

/** The replies and callbacks that are awaited within a time. */
final class Deadlines {
    private final TreeSet<Timer> timers =
            new TreeSet<>(Comparator.comparingLong(Timer::due).thenComparingLong(Timer::number));
    private long numbers;

    record Timer(long due, long number, Conversation conversation, int route, boolean isReply) {}

    Timer start(Conversation conversation, int route, boolean isReply, long due) {
        Timer timer = new Timer(due, numbers++, conversation, route, isReply);
        timers.add(timer);
        conversation.timers = Conversation.plus(conversation.timers, timer);
        return timer;
    }

    void cancel(Timer timer) {
        timers.remove(timer);
        timer.conversation().timers = Conversation.minus(timer.conversation().timers, timer);
    }

    /** Removes and gives the earliest timer that has run out, if any has. */
    @Nullable
    Timer expired(long time) {
        Timer first = timers.isEmpty() ? null : timers.first();
        if (first == null || first.due() >= time) {
            return null;
        }
        cancel(first);
        return first;
    }

    /** Stops the clocks of the callbacks that have come or are no longer owed, and starts those that the move asks for. */
    void follow(Conversation conversation, int move, long time) {
        Standing standing = conversation.standing;
        Version version = conversation.version;
        for (Timer timer : conversation.timers) {
            if (!timer.isReply()
                    && (standing == null
                            || move == Move.of(timer.route(), Move.REQUEST)
                            || !version.composition.owes(standing, timer.route()))) {
                cancel(timer);
            }
        }
        if (standing == null || version.callbacks.isEmpty() || Move.kind(move) != Move.REQUEST) {
            return;
        }
        for (int callback : version.callbacks.getOrDefault(Move.route(move), List.of())) {
            Route.Deadline deadline =
                    Objects.requireNonNull(version.route(callback).deadline());
            if (conversation.timers.stream().noneMatch(timer -> timer.route() == callback)
                    && version.composition.owes(standing, callback)) {
                start(conversation, callback, false, time + deadline.millis());
            }
        }
    }
}
