package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Wire;

/**
 * Loops with more rounds than are usually counted. One alone can be checked as a loop with any number. Two that talk
 * over one wire must agree on theirs, and would seem not to, so those are counted further.
 */
final class LongLoops {
    /** A counter that is written in each round has a transition for each pair of its values. */
    static final int MOST_ROUNDS = 1024;

    /**
     * @param links the wired partner links that its body uses
     * @param places what decides its number of rounds
     */
    record Loop(Activity activity, BpelProcess process, Set<String> links, List<Place> places, Optional<Range> range) {
        private boolean isLong() {
            double rounds = places.stream()
                    .mapToDouble(place -> place.high - place.low)
                    .max()
                    .orElse(0);
            if (places.isEmpty()) {
                rounds = range.flatMap(known -> known.span(Map.of()))
                        .map(Range.Span::rounds)
                        .orElse(0L);
            }
            return rounds > Range.MOST_ROUNDS && rounds <= MOST_ROUNDS;
        }
    }

    private record End(BpelProcess process, String link) {}

    private final List<Loop> loops = new ArrayList<>();
    private final Set<Activity> counted = Collections.newSetFromMap(new IdentityHashMap<>());

    void add(Loop loop) {
        if (!loop.links.isEmpty()) {
            loops.add(loop);
        }
    }

    /** Gives the places of the loops that are counted further. The places' limits must be known. */
    Set<Place> choose(List<Wire> wires) {
        List<Loop> candidates = loops.stream().filter(Loop::isLong).toList();
        Set<Place> places = new HashSet<>();
        for (Wire wire : candidates.size() < 2 ? List.<Wire>of() : wires) {
            Set<End> ends = new HashSet<>(
                    List.of(new End(wire.caller(), wire.callerLink()), new End(wire.provider(), wire.providerLink())));
            List<Loop> talking = candidates.stream()
                    .filter(loop -> loop.links.stream().anyMatch(link -> ends.contains(new End(loop.process, link))))
                    .toList();
            for (Loop loop : talking.size() < 2 ? List.<Loop>of() : talking) {
                counted.add(loop.activity);
                places.addAll(loop.places);
            }
        }
        return places;
    }

    int mostRounds(Activity loop) {
        return counted.contains(loop) ? MOST_ROUNDS : Range.MOST_ROUNDS;
    }
}
