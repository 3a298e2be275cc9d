package org.choreogate.gate.simulation.live;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Timer;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Transition;
import org.choreogate.gate.simulation.soap.Letter;
import org.choreogate.gate.simulation.soap.Script;

/**
 * The run by which a test goes on, laid beside the messages so far. Hidden moves are only assumed, so the service may
 * leave it at any time without doing wrong.
 */
final class Course {
    /** The transitions of the moves that were seen. */
    final Set<Transition> passed = new LinkedHashSet<>();

    private final Signals signals;
    private final Partners partners;
    private final Schedule schedule;
    private final Predicate<Timer> isLong;
    private final Map<Integer, Letter> letters = new HashMap<>();

    /** For each kind of message, how many more there have been than the run has passed. */
    private final Map<Signal, Integer> surplus = new HashMap<>();

    /** The moves that are ready and wait for their message. */
    private final Map<Signal, Deque<Integer>> ready = new LinkedHashMap<>();

    /** The replies that the run has passed, and that have yet to come. */
    private final Map<Signal, Deque<Integer>> owed = new LinkedHashMap<>();

    /** Until then the service waits for a short timer, as the run does. */
    private Instant asleepUntil = Instant.now();

    Course(List<Move> run, Script script, Signals signals, Partners partners, Predicate<Timer> isLong) {
        this.signals = signals;
        this.partners = partners;
        this.isLong = isLong;
        schedule = new Schedule(signals.stage, run);
        script.letters().forEach(letter -> letters.put(letter.index, letter));
        partners.history.forEach(signal -> surplus.merge(signal, 1, Integer::sum));
        passHidden();
    }

    private void passHidden() {
        for (Optional<Integer> next = schedule.next(); next.isPresent(); next = schedule.next()) {
            int index = next.get();
            Move move = schedule.moves.get(index);
            Signal signal = signals.of(move).orElse(null);
            if (signal == null) {
                move.timer.filter(isLong.negate()).flatMap(Timer::duration).ifPresent(this::sleep);
                schedule.pass(index);
            } else if (surplus.getOrDefault(signal, 0) > 0) {
                surplus.merge(signal, -1, Integer::sum);
                asleepUntil = Instant.now();
                see(index);
                schedule.pass(index);
            } else if (signal.isFromService() && !signal.isRequest()) {
                owed.computeIfAbsent(signal, key -> new ArrayDeque<>()).add(index);
                schedule.pass(index);
            } else {
                ready.computeIfAbsent(signal, key -> new ArrayDeque<>()).add(index);
            }
        }
    }

    private void sleep(Duration time) {
        asleepUntil = Collections.max(List.of(asleepUntil, Instant.now())).plus(time);
    }

    private void see(int index) {
        schedule.moves.get(index).transition.ifPresent(passed::add);
    }

    private static Optional<Integer> remove(Map<Signal, Deque<Integer>> queues, Signal signal) {
        Deque<Integer> queue = queues.get(signal);
        if (queue != null && queue.size() == 1) {
            queues.remove(signal);
        }
        return Optional.ofNullable(queue).map(Deque::remove);
    }

    /** Tells whether the run has this message of the service next. */
    boolean follow(Signal signal) {
        Optional<Integer> index = remove(signal.isRequest() ? ready : owed, signal);
        index.ifPresent(this::see);
        if (index.isPresent() && signal.isRequest()) {
            asleepUntil = Instant.now();
            schedule.pass(index.get());
            passHidden();
        }
        return index.isPresent();
    }

    /**
     * Sends each message of a partner whose turn has come. A client waits for the replies that are due.
     *
     * @return the first that cannot be written, if the run has come to one
     */
    Optional<Signal> send(boolean maySendRequests) {
        for (Optional<Signal> next = sendable(maySendRequests); next.isPresent(); next = sendable(maySendRequests)) {
            int index = remove(ready, next.get()).orElseThrow();
            if (!letters.containsKey(index)) {
                return next;
            }
            partners.send(next.get(), letters.get(index));
            schedule.pass(index);
            see(index);
            passHidden();
        }
        return Optional.empty();
    }

    /**
     * Gives one answer before its turn, if the service waits for one, after which this course is void. An engine that
     * runs the branches of a flow in turn does nothing else meanwhile.
     */
    boolean answerEarly() {
        for (int index = 0; index < schedule.moves.size(); index++) {
            Signal signal = signals.of(schedule.moves.get(index)).orElse(null);
            Letter letter = letters.get(index);
            if (signal != null
                    && letter != null
                    && !signal.isFromService()
                    && !signal.isRequest()
                    && partners.hasCallOf(signal.operation())) {
                partners.send(signal, letter);
                return true;
            }
        }
        return false;
    }

    private Optional<Signal> sendable(boolean maySendRequests) {
        boolean isFree = maySendRequests && owed.isEmpty() && !partners.isDelivering() && !isAsleep();
        return ready.keySet().stream()
                .filter(signal -> !signal.isFromService()
                        && (signal.isRequest() ? isFree : partners.hasCallOf(signal.operation())))
                .findFirst();
    }

    boolean isAsleep() {
        return Instant.now().isBefore(asleepUntil);
    }

    Instant asleepUntil() {
        return asleepUntil;
    }

    /** The service's messages that the run has next. */
    List<Signal> awaited() {
        return Stream.concat(owed.keySet().stream(), ready.keySet().stream().filter(Signal::isFromService))
                .toList();
    }

    /** The activity that sends one of those. */
    Position position(Signal awaited) {
        int index = Objects.requireNonNull((awaited.isRequest() ? ready : owed).get(awaited))
                .element();
        return schedule.moves.get(index).handled.orElseThrow().message().position();
    }

    boolean isDone() {
        return schedule.isDone() && owed.isEmpty() && !partners.isDelivering();
    }
}
