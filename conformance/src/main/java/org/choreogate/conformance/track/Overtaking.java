package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.conformance.automata.Composition;
import org.choreogate.conformance.automata.Move;
import org.choreogate.conformance.automata.Standing;

/**
 * A way in which a conversation is right if its messages were not seen in the order of their sending. Apache ODE goes on
 * as soon as it has given a one-way message to another thread, so whatever the process sends next can overtake that. A
 * message under way has left its sender, and has not reached its receiver.
 *
 * @param underWay the moves that have been sent and not seen, sorted; any fault stands as an undeclared one
 */
record Overtaking(Standing standing, List<Integer> underWay) {
    /** For how many milliseconds a one-way message may be under way. */
    static final long PATIENCE = 10_000;

    private static final int MOST_WAYS = 256;
    private static final Comparator<Overtaking> LIKELIEST = Comparator.<Overtaking>comparingInt(
                    way -> way.oneWayRoutes().size())
            .thenComparingInt(way -> way.underWay.size());

    /**
     * A message that fitted when it came may turn out to have overtaken this one, so the history is read again. Where
     * that is not whole, only what this move has overtaken can be found.
     */
    static Optional<Overtaking> explain(Conversation conversation, Standing before, int move) {
        Composition composition = conversation.version.composition;
        int[] history = conversation.history;
        List<Overtaking> ways = Stream.ofNullable(composition.begin(Move.route(history[0])))
                .map(start -> new Overtaking(start, List.of()))
                .toList();
        for (int i = 1; i < history.length; i++) {
            ways = after(composition, ways, history[i]);
        }
        return after(composition, ways, move).stream()
                .findFirst()
                .or(() -> after(composition, List.of(current(conversation, before)), move).stream()
                        .findFirst());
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

    /** The likeliest first. */
    private static List<Overtaking> after(Composition composition, List<Overtaking> ways, int move) {
        Set<Overtaking> results = new LinkedHashSet<>();
        Integer sent = Move.kind(move) >= Move.FAULT ? Move.of(Move.route(move), Move.UNDECLARED_FAULT) : move;
        for (Overtaking way : withMoreUnderWay(composition, ways, move)) {
            boolean arrives = way.underWay.contains(sent);
            Standing next = arrives ? composition.arrived(way.standing, move) : composition.after(way.standing, move);
            if (next != null) {
                List<Integer> rest = new ArrayList<>(way.underWay);
                rest.remove(sent);
                results.add(new Overtaking(next, rest));
            }
        }
        return results.stream().sorted(LIKELIEST).limit(MOST_WAYS / 4).toList();
    }

    /** Adds the ways in which the move's sender has sent more before it. */
    private static List<Overtaking> withMoreUnderWay(Composition composition, List<Overtaking> ways, int move) {
        List<Overtaking> all = new ArrayList<>(ways);
        Set<Overtaking> seen = new LinkedHashSet<>(ways);
        List<Integer> candidates = composition.overtakenBy(move);
        for (int i = 0; i < all.size() && all.size() < MOST_WAYS; i++) {
            for (int earlier : candidates) {
                Standing sent = composition.sent(all.get(i).standing, earlier);
                if (sent != null) {
                    Overtaking more = new Overtaking(
                            sent,
                            Stream.concat(all.get(i).underWay.stream(), Stream.of(earlier))
                                    .sorted()
                                    .toList());
                    if (seen.add(more)) {
                        all.add(more);
                    }
                }
            }
        }
        return all;
    }

    /** The route of each one-way message that is under way. */
    List<Integer> oneWayRoutes() {
        return underWay.stream()
                .filter(move -> Move.kind(move) == Move.REQUEST)
                .map(Move::route)
                .toList();
    }

    /** Notes of each open call whether its answer is under way. */
    void mark(List<Call> calls) {
        List<Integer> routes =
                new ArrayList<>(underWay.stream().map(Move::route).toList());
        calls.forEach(call -> call.underWay = routes.remove((Integer) call.route));
    }
}
