package org.choreogate.conformance.automata;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What may still happen in a conversation with one standing. */
public final class Prospects {
    private final List<Ends> routes;
    private final BitSet unobserved;
    private final Standing standing;
    private final Function<Party, Knowledge> knowledge;

    Prospects(List<Ends> routes, BitSet unobserved, Standing standing, Function<Party, Knowledge> knowledge) {
        this.routes = routes;
        this.unobserved = unobserved;
        this.standing = standing;
        this.knowledge = knowledge;
    }

    /** Whether a process that cannot have ended may still come to send or take the route's request. */
    public boolean owes(int route) {
        Ends ends = routes.get(route);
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
        return routes.get(route).receivers().stream()
                .anyMatch(party -> !of(party).canEnd() && of(party).hasRoom(party.request));
    }

    /** Whether a process waits for the route's request, and has nothing else to send or to hope for. */
    public boolean isStuckAt(int route) {
        return routes.get(route).receivers().stream()
                .filter(party -> !of(party).canEnd() && canDo(party, party.request))
                .anyMatch(waiting -> IntStream.range(0, routes.size())
                        .noneMatch(other -> other != route && offersWayOn(routes.get(other), waiting.machine.process)));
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
        for (int route = 0; route < routes.size(); route++) {
            Ends ends = routes.get(route);
            Predicate<Party> isNext = party -> {
                Knowledge now = standing.find(party.machine);
                return now != null
                        && !now.isUnknown()
                        && now.emit(party.request).isPresent();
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

    private boolean canDo(Party party, int symbol) {
        return of(party).emit(symbol).isPresent();
    }

    private Knowledge of(Party party) {
        return knowledge.apply(party);
    }
}
