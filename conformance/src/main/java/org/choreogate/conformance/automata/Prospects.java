package org.choreogate.conformance.automata;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What may still happen in a conversation with one standing. */
public final class Prospects {
    private final Machines machines;
    private final BitSet unobserved;
    private final Standing standing;
    private final Function<Party, Knowledge> knowledge;

    Prospects(Machines machines, BitSet unobserved, Standing standing, Function<Party, Knowledge> knowledge) {
        this.machines = machines;
        this.unobserved = unobserved;
        this.standing = standing;
        this.knowledge = knowledge;
    }

    /** Whether a process that cannot have ended may still come to send or take the route's request. */
    public boolean owes(int route) {
        Ends ends = machines.ends(route);
        return (ends.senders().isEmpty() ? ends.receivers() : ends.senders())
                .stream().anyMatch(party -> {
                    Knowledge now = of(party);
                    // Without a key the message may always have gone unseen, so that an end is always possible.
                    boolean waits = !now.canEnd() || (ends.keyless() && now.isStarted() && !now.mayStartUnseen());
                    return waits && now.hasRoom(party.request);
                });
    }

    /** Whether a process that cannot have ended may still come to take the route's request, sent or not. */
    public boolean awaits(int route) {
        return machines.ends(route).receivers().stream()
                .anyMatch(party -> !of(party).canEnd() && of(party).hasRoom(party.request));
    }

    /** Whether a process waits for the route's request, and has nothing else to send or to hope for. */
    public boolean isStuckAt(int route) {
        return machines.ends(route).receivers().stream()
                .filter(party -> !of(party).canEnd() && canDo(party, party.request))
                .anyMatch(waiting -> routesOf(Stream.of(waiting.machine.process))
                        .noneMatch(
                                other -> other != route && offersWayOn(machines.ends(other), waiting.machine.process)));
    }

    private boolean offersWayOn(Ends ends, int process) {
        boolean mayCome = ends.fromClient()
                || ends.senders().stream().anyMatch(party -> of(party).hasRoom(party.request));
        return ends.senders().stream()
                        .anyMatch(party -> party.machine.process == process && canDo(party, party.request))
                || ends.receivers().stream()
                        .filter(party -> party.machine.process == process)
                        .anyMatch(party -> canDo(party, party.response)
                                || (mayCome && party.continues() && canDo(party, party.request)));
    }

    /** The requests that the conversation's processes could send next, and those of open clients that they await. */
    public List<Integer> expectedRequests() {
        List<Integer> expected = new ArrayList<>();
        for (int route : routesOf(standing.processes()).toArray()) {
            Ends ends = machines.ends(route);
            Predicate<Party> isNext = party -> {
                Knowledge now = standing.find(party.machine);
                return now != null
                        && now.emit(party.request)
                                .filter(next -> !next.isUnknown())
                                .isPresent();
            };
            if (!unobserved.get(route)
                    && (ends.senders().stream().anyMatch(isNext)
                            || ends.receivers().stream()
                                    .filter(party -> party.open && party.continues())
                                    .anyMatch(isNext.and(party -> of(party).hasRoom(party.request))))) {
                expected.add(Move.of(route, Move.REQUEST));
            }
        }
        return expected;
    }

    private IntStream routesOf(Stream<Integer> processes) {
        return processes
                .flatMap(process -> machines.seats(process).stream())
                .mapToInt(Machines.Seat::route)
                .distinct()
                .sorted();
    }

    private boolean canDo(Party party, int symbol) {
        return of(party).emit(symbol).isPresent();
    }

    private Knowledge of(Party party) {
        return knowledge.apply(party);
    }
}
