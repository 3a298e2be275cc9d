package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.conformance.automata.Composition;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;

/**
 * A way in which a conversation is right if its messages were not seen in the order of their sending. Apache ODE goes on
 * as soon as it has given a one-way message to another thread, so whatever the process sends next can overtake that. So
 * can what a fault handler sends overtake the call that the fault has cut short. A message under way has left its
 * sender, and has not reached its receiver.
 *
 * @param underWay the moves that have been sent and not seen, sorted; any fault stands as an undeclared one
 */
record Overtaking(Standing standing, List<Integer> underWay) {
    /** For how many milliseconds a request may be under way. */
    static final long PATIENCE = 10_000;

    /** How many ways are tried for each move, the likeliest first, and how many are kept. */
    private static final int MOST_TRIED = 128;

    private static final int MOST_KEPT = 16;

    /** How far off a message is taken to be that has not come by the end of the history. */
    private static final int ANSWER_NOT_SEEN = 100;

    private static final int REQUEST_NOT_SEEN = 10_000;

    private record Ranked(Overtaking way, int delay) {}

    /**
     * A message that fitted when it came may turn out to have overtaken this one, so the history is read again. Where
     * that is not whole, only what this move has overtaken can be found.
     *
     * @param mayBeLate whether the move itself may have been overtaken
     * @param mayOvertake whether it may have overtaken a request that is not awaited already
     */
    static Optional<Overtaking> explain(
            Conversation conversation, Standing before, int move, boolean mayBeLate, boolean mayOvertake) {
        Composition composition = conversation.version.composition;
        Overtaking current = current(conversation, before);
        Optional<Overtaking> plain = likeliest(composition, List.of(current), move, mayOvertake);
        if (!mayOvertake
                || conversation.hasForgottenMoves()
                || plain.filter(way -> way.requestRoutes().isEmpty()).isPresent()) {
            return plain;
        }
        int[] history = conversation.history;
        List<Integer> moves = IntStream.concat(Arrays.stream(history), IntStream.of(move))
                .boxed()
                .toList();
        List<Overtaking> ways = Stream.ofNullable(composition.begin(Move.route(history[0])))
                .map(start -> new Overtaking(start, List.of()))
                .toList();
        for (int i = 1; i < history.length; i++) {
            ways = after(composition, ways, moves.subList(i, moves.size()), true);
        }
        return likeliest(
                composition,
                Stream.concat(
                                ways.stream().filter(way -> mayBeLate || !way.underWay.contains(move)),
                                Stream.of(current))
                        .toList(),
                move,
                mayOvertake);
    }

    private static Optional<Overtaking> likeliest(
            Composition composition, List<Overtaking> ways, int move, boolean mayOvertake) {
        return after(composition, ways, List.of(move), mayOvertake).stream()
                .min(Comparator.comparingInt(way -> way.delay(List.of())));
    }

    private static Overtaking current(Conversation conversation, Standing standing) {
        Stream<Integer> requests = conversation.timers.stream()
                .filter(Deadlines.Timer::isOvertaken)
                .map(timer -> Move.of(timer.route(), Move.REQUEST));
        Stream<Integer> answers = conversation.calls.stream()
                .filter(call -> call.underWay)
                .map(call -> Move.of(call.route, Move.RESPONSE));
        return new Overtaking(
                standing, Stream.concat(requests, answers).sorted().toList());
    }

    /** The ways after the first of the coming moves, before which its sender may have sent more. */
    private static List<Overtaking> after(
            Composition composition, List<Overtaking> ways, List<Integer> coming, boolean mayOvertake) {
        int move = coming.get(0);
        List<Integer> arrivals = coming.stream().map(Overtaking::asSent).toList();
        List<Integer> candidates = composition.overtakenBy(move).stream()
                .filter(earlier -> mayOvertake || Move.kind(earlier) != Move.REQUEST)
                .toList();
        Set<Overtaking> seen = new HashSet<>(ways);
        PriorityQueue<Ranked> work = new PriorityQueue<>(Comparator.comparingInt(Ranked::delay));
        ways.forEach(way -> work.add(new Ranked(way, way.delay(arrivals))));
        Set<Overtaking> results = new LinkedHashSet<>();
        for (int tried = 0; tried < MOST_TRIED && results.size() < MOST_KEPT && !work.isEmpty(); tried++) {
            Overtaking way = work.remove().way();
            way.seeing(composition, move).ifPresent(results::add);
            for (int earlier : candidates) {
                way.sending(composition, earlier)
                        .filter(seen::add)
                        .ifPresent(more -> work.add(new Ranked(more, more.delay(arrivals))));
            }
        }
        return List.copyOf(results);
    }

    private static int asSent(int move) {
        return Move.kind(move) >= Move.FAULT ? Move.of(Move.route(move), Move.UNDECLARED_FAULT) : move;
    }

    private Optional<Overtaking> sending(Composition composition, int move) {
        return Optional.ofNullable(composition.sent(standing, move))
                .map(next -> new Overtaking(
                        next,
                        Stream.concat(underWay.stream(), Stream.of(move))
                                .sorted()
                                .toList()));
    }

    private Optional<Overtaking> seeing(Composition composition, int move) {
        List<Integer> rest = new ArrayList<>(underWay);
        boolean arrives = rest.remove((Integer) asSent(move));
        return Optional.ofNullable(arrives ? composition.arrived(standing, move) : composition.after(standing, move))
                .map(next -> new Overtaking(next, rest));
    }

    /** By how many moves, in all, what is under way is overtaken before it arrives. */
    private int delay(List<Integer> arrivals) {
        int delay = 0;
        int at = -1;
        for (int i = 0; i < underWay.size(); i++) {
            int move = underWay.get(i);
            at = i > 0 && underWay.get(i - 1) == move ? at + 1 : 0;
            while (at < arrivals.size() && arrivals.get(at) != move) {
                at++;
            }
            delay += at < arrivals.size() ? at : Move.kind(move) == Move.REQUEST ? REQUEST_NOT_SEEN : ANSWER_NOT_SEEN;
        }
        return delay;
    }

    /** The route of each request that is under way. */
    List<Integer> requestRoutes() {
        return underWay.stream()
                .filter(move -> Move.kind(move) == Move.REQUEST)
                .map(Move::route)
                .toList();
    }

    /** Notes of each open call whether its answer is under way. */
    void mark(List<Call> calls) {
        List<Integer> routes = new ArrayList<>(underWay.stream()
                .filter(move -> Move.kind(move) != Move.REQUEST)
                .map(Move::route)
                .toList());
        calls.forEach(call -> call.underWay = routes.remove((Integer) call.route));
    }
}
