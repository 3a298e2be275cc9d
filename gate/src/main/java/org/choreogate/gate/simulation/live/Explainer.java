package org.choreogate.gate.simulation.live;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Timer;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.lts.Idler;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Stage;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;

/**
 * Asks the checker for a run of the model that fits what was seen, whatever the service has decided unseen. The model
 * runs beside a process that holds the history. The service's requests happen just where they were seen. A partner's
 * message may be taken any time after it was sent, or never, and a reply may have been sent any time before it came.
 * Only where nothing else fits is a one-way message taken to have been overtaken, as the monitor allows.
 */
final class Explainer {
    private static final long MOST_STATES = 1_000_000;

    /** How many one-way messages of a kind may be late, beyond those that have come. */
    private static final int MOST_LATE = 8;

    private static final String IDLE = "history idles";
    private static final String GOAL = "history is explained";

    private final Signals signals;
    private final Stage stage;
    private final Predicate<Timer> isLong;
    private final Limits limits;
    private boolean wasOvertaken;
    private boolean requestsOvertake;

    /** @param isCertain whether there is no run if none is given; a limit or a bound may hide one */
    record Explanation(Optional<List<Move>> run, boolean isCertain) {}

    private enum Then {
        ANYTHING,
        /** The service sends another request. */
        MORE,
        /** The service can do nothing until a partner sends or a long timer fires. */
        SILENCE
    }

    /** @param isLong whether a timer may outlast the test's patience */
    Explainer(Signals signals, Predicate<Timer> isLong, Limits limits) {
        this.signals = signals;
        this.isLong = isLong;
        this.limits = limits.withStates(MOST_STATES);
        stage = signals.stage;
    }

    /** The service sends as Apache ODE does, whose requests may overtake a one-way message as its replies do. */
    void letRequestsOvertake() {
        requestsOvertake = true;
    }

    Explanation explain(List<Signal> history) {
        return search(history, Then.ANYTHING, Optional.empty());
    }

    boolean maySendMore(List<Signal> history) {
        Explanation more = search(history, Then.MORE, Optional.empty(), wasOvertaken);
        return more.run().isPresent() || !more.isCertain();
    }

    /** @param untaken a request of the history that the run must leave in its port */
    Explanation explainSilence(List<Signal> history, Optional<Signal> untaken) {
        return search(history, Then.SILENCE, untaken);
    }

    private Explanation search(List<Signal> history, Then then, Optional<Signal> untaken) {
        if (history.stream().anyMatch(signal -> signals.moves(signal).isEmpty())) {
            return new Explanation(Optional.empty(), true);
        }
        Explanation plain = search(history, then, untaken, wasOvertaken);
        if (plain.run().isPresent() || wasOvertaken || signals.all().stream().noneMatch(Signal::isOneWayFromService)) {
            return plain;
        }
        Explanation overtaken = search(history, then, untaken, true);
        wasOvertaken = overtaken.run().isPresent();
        return overtaken;
    }

    private Explanation search(List<Signal> history, Then then, Optional<Signal> untaken, boolean overtakes) {
        Map<Signal, Long> counts =
                history.stream().collect(Collectors.groupingBy(signal -> signal, Collectors.counting()));
        Map<Signal, String> marks = new HashMap<>();
        List<Lts> observers = new ArrayList<>();
        for (Signal signal : signals.all()) {
            boolean isLate = overtakes && signal.isOneWayFromService();
            if (!signal.isFromService() || !signal.isRequest() || isLate) {
                String mark = "history has " + marks.size();
                marks.put(signal, mark);
                long capacity = counts.getOrDefault(signal.isFromService() ? signal.request() : signal, 0L)
                        + (isLate ? MOST_LATE : 0);
                observers.add(buffer(
                        signal, mark, (int) capacity, then == Then.SILENCE, untaken.equals(Optional.of(signal))));
            }
        }
        observers.add(timeline(history, marks, then));
        if (overtakes && !requestsOvertake) {
            observers.add(inOrder(history));
        }
        Set<String> watched = new HashSet<>();
        if (then != Then.SILENCE) {
            observers.add(Idler.LTS);
            watched.add(GOAL);
        }
        if (then == Then.ANYTHING) {
            stage.moves().stream().filter(this::showsBound).forEach(move -> watched.add(move.label));
        }
        Outcome outcome = stage.search(observers, watched, limits);
        Optional<List<Move>> run = outcome.witnesses().stream()
                .map(witness -> witness.run().labels())
                .filter(labels ->
                        then == Then.SILENCE || labels.get(labels.size() - 1).equals(GOAL))
                .min(Comparator.comparing(labels -> !labels.contains(Conversation.COMPLETE)))
                .map(stage::moves)
                .map(moves -> moves.stream().filter(Move::isSound).toList());
        return new Explanation(run, outcome.isComplete() && outcome.witnesses().isEmpty());
    }

    /** A partner's requests for an event handler are the test's own to count, so they never outgrow the model. */
    private boolean showsBound(Move move) {
        return move.meanings(Meaning.Overflow.class)
                .map(Meaning.Overflow::resource)
                .anyMatch(resource -> resource.kind() != Resource.Kind.RUNNING_HANDLERS
                        || signals.all().stream()
                                .noneMatch(signal -> !signal.isFromService()
                                        && signal.operation().name().equals(resource.name())));
    }

    /**
     * Counts the messages of one kind that are on their way. Silence is a deadlock of the whole, so a state that cannot be
     * part of it idles.
     */
    private Lts buffer(Signal signal, String mark, int capacity, boolean seeksSilence, boolean mustKeepOne) {
        Lts.Builder buffer = new Lts.Builder(mark);
        List<Integer> inModel = actions(signal, buffer);
        List<Integer> inHistory = List.of(buffer.action(mark));
        buffer.addState("");
        for (int count = 0; count < capacity; count++) {
            buffer.addState("");
            connect(buffer, count, signal.isFromService() ? inModel : inHistory, count + 1);
            connect(buffer, count + 1, signal.isFromService() ? inHistory : inModel, count);
            if (seeksSilence && signal.isFromService()) {
                buffer.addTransition(count + 1, Lts.TAU, count + 1);
            }
        }
        if (mustKeepOne) {
            buffer.addTransition(0, Lts.TAU, 0);
        }
        return buffer.build();
    }

    /** Lets the service send its requests only in the order in which they came, and any after those. */
    private Lts inOrder(List<Signal> history) {
        Lts.Builder order = new Lts.Builder("order of requests");
        int state = order.addState("");
        for (Signal signal : history) {
            if (signal.isFromService() && signal.isRequest()) {
                connect(order, state, actions(signal, order), order.addState(""));
                state++;
            }
        }
        for (Signal signal : signals.all()) {
            if (signal.isFromService() && signal.isRequest()) {
                connect(order, state, actions(signal, order), state);
            }
        }
        return order.build();
    }

    private Lts timeline(List<Signal> history, Map<Signal, String> marks, Then then) {
        Lts.Builder line = new Lts.Builder("history");
        Map<Signal, List<Integer>> actions = new LinkedHashMap<>();
        signals.all()
                .forEach(signal -> actions.put(
                        signal,
                        marks.containsKey(signal) ? List.of(line.action(marks.get(signal))) : actions(signal, line)));
        int end = history.size();
        int beyond = end + 1;
        IntStream.rangeClosed(0, beyond).forEach(state -> line.addState(""));
        for (int state = 0; state < end; state++) {
            connect(line, state, actions.getOrDefault(history.get(state), List.of()), state + 1);
        }
        if (then != Then.ANYTHING) {
            signals.all().stream()
                    .filter(signal -> !marks.containsKey(signal) || (then == Then.MORE && signal.isOneWayFromService()))
                    .forEach(signal -> connect(line, end, actions.getOrDefault(signal, List.of()), beyond));
        }
        if (then != Then.SILENCE) {
            int goal = then == Then.MORE ? beyond : end;
            line.addTransition(goal, line.action(GOAL), goal);
            return line.build();
        }
        stage.moves().stream().filter(move -> !move.isSound()).forEach(move -> line.action(move.label));
        List<Integer> earlier = Stream.concat(
                        Stream.of(IDLE),
                        stage.moves().stream()
                                .filter(move -> move.timer.filter(isLong).isPresent())
                                .map(move -> move.label))
                .map(line::action)
                .toList();
        IntStream.rangeClosed(0, beyond)
                .filter(state -> state != end)
                .forEach(state -> connect(line, state, earlier, state));
        return line.build();
    }

    private List<Integer> actions(Signal signal, Lts.Builder process) {
        return signals.moves(signal).stream()
                .map(move -> process.action(move.label))
                .toList();
    }

    private static void connect(Lts.Builder process, int from, List<Integer> actions, int to) {
        actions.forEach(action -> process.addTransition(from, action, to));
    }
}
