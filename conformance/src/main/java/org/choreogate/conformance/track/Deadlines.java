package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Prospects;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.model.Route;
import org.jspecify.annotations.Nullable;

/** The replies and callbacks that are awaited within a time. */
final class Deadlines {
    private final TreeSet<Timer> timers =
            new TreeSet<>(Comparator.comparingLong(Timer::due).thenComparingLong(Timer::number));
    private long numbers;

    /** @param overtaker the move that is right only if this request was under way, and so comes */
    record Timer(
            long due, long number, Conversation conversation, int route, boolean isReply, @Nullable Integer overtaker) {
        boolean isOvertaken() {
            return overtaker != null;
        }
    }

    Timer start(Conversation conversation, int route, boolean isReply, long due) {
        return start(conversation, route, isReply, due, null);
    }

    Timer start(Conversation conversation, int route, boolean isReply, long due, @Nullable Integer overtaker) {
        Timer timer = new Timer(due, numbers++, conversation, route, isReply, overtaker);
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

    private static boolean isPending(Version version, Standing standing, int callback) {
        Prospects prospects = version.composition.prospects(standing);
        return prospects.owes(callback) || prospects.awaits(callback);
    }

    /** Whether a callback whose time is up is still owed or, though nobody can send it, keeps a process waiting. */
    static boolean isMissed(Timer timer) {
        Conversation conversation = timer.conversation();
        Version version = conversation.version;
        Standing standing = conversation.standing;
        if (standing == null || version.composition.prospects(standing).owes(timer.route())) {
            return true;
        }
        List<Integer> waiting = version.route(timer.route()).receivers().stream()
                .map(Route.End::process)
                .toList();
        return version.composition.prospects(standing).isStuckAt(timer.route())
                && conversation.calls.stream()
                        .flatMap(call -> version.route(call.route).senders().stream())
                        .noneMatch(caller -> waiting.contains(caller.process()));
    }

    /** Sets the clocks for a judgement that has been committed. */
    void follow(Judgement judgement, long time) {
        Conversation conversation = judgement.conversation;
        if (judgement.overtaking != null || conversation.standing == null) {
            List<Integer> awaited =
                    new ArrayList<>(judgement.overtaking == null ? List.of() : judgement.overtaking.requestRoutes());
            for (Timer timer : conversation.timers) {
                if (timer.isOvertaken() && !awaited.remove((Integer) timer.route())) {
                    cancel(timer);
                }
            }
            awaited.forEach(route -> start(conversation, route, false, time + Overtaking.PATIENCE, judgement.move));
        }
        follow(conversation, judgement.move, time);
    }

    /** Stops the clocks of the callbacks that have come or are no longer owed, and starts those that the move asks for. */
    private void follow(Conversation conversation, int move, long time) {
        Standing standing = conversation.standing;
        Version version = conversation.version;
        for (Timer timer : conversation.timers) {
            if (!timer.isReply()
                    && !timer.isOvertaken()
                    && (standing == null
                            || move == Move.of(timer.route(), Move.REQUEST)
                            || !isPending(version, standing, timer.route()))) {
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
                    && isPending(version, standing, callback)) {
                start(conversation, callback, false, time + deadline.millis());
            }
        }
    }
}
