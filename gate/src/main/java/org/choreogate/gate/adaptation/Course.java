package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;

/**
 * An automaton of charts, read over requests alone. On a network a reply can be overtaken by what its sender does next,
 * so a history that heeded replies would differ from run to run where the model's does not.
 *
 * @param carriers for each action the operations whose requests it stands for; without any it is silent
 */
record Course(Lts automaton, List<Set<Endpoint>> carriers) {
    static final int MOST_STATES = 1_000;

    /** @throws Unfit if no request tells the labels apart, or the charts are too large */
    History.Cue at(List<String> labels, Endpoint request) throws Unfit {
        // A request that the chart does not have at this place leaves the party where it is.
        Subsets subsets = new Subsets(closure(start()), true, (places, next) -> {
            BitSet after = step(places, next);
            return after.isEmpty() ? places : after;
        });
        List<Boolean> holds = new ArrayList<>();
        for (BitSet places : subsets.all) {
            Set<String> leaving = labels(places, place -> has(place, carried -> carried.contains(request)));
            Set<String> possible = leaving.isEmpty() ? labels(places, this::isResting) : leaving;
            boolean isSure = !possible.isEmpty() && labels.containsAll(possible);
            if (!isSure
                    && labels.stream().anyMatch(possible::contains)
                    && (!leaving.isEmpty() || !subsets.history.heeded().contains(request))) {
                throw Unfit.misfit("cannot tell at " + request + " whether " + automaton.name() + " is in the state "
                        + possible.stream()
                                .map(label -> label.isEmpty() ? "without a label" : label)
                                .sorted()
                                .collect(Collectors.joining(" or "))
                        + ", since the same requests lead to each; use a condition");
            }
            holds.add(isSure);
        }
        return new History.Cue(subsets.history, holds);
    }

    /** Holds where the latest of the heeded requests, with this one, are a whole run. */
    History.Cue completedBy(Endpoint request) throws Unfit {
        BitSet fresh = closure(start());
        if (fresh.stream().anyMatch(automaton::isEnd)) {
            throw Unfit.misfit("has a pattern with a way through it that has no request");
        }
        Subsets subsets = new Subsets(fresh, false, (places, next) -> {
            BitSet attempts = step(places, next);
            attempts.or(fresh);
            return attempts;
        });
        return new History.Cue(
                subsets.history,
                IntStream.range(0, subsets.all.size())
                        .mapToObj(state -> subsets.all.get(subsets.history.next(state, request)).stream()
                                .anyMatch(automaton::isEnd))
                        .toList());
    }

    List<Endpoint> heeded() {
        return IntStream.range(0, automaton.transitions())
                .mapToObj(this::carried)
                .flatMap(Set::stream)
                .distinct()
                .sorted(Comparator.comparing(Endpoint::toString))
                .toList();
    }

    private static BitSet start() {
        BitSet start = new BitSet();
        start.set(0);
        return start;
    }

    private Set<Endpoint> carried(int edge) {
        return automaton.action(edge) == Lts.TAU ? Set.of() : carriers.get(automaton.action(edge));
    }

    private IntStream edges(int place) {
        return IntStream.range(automaton.first(place), automaton.first(place + 1));
    }

    /** An end without a label says nothing: each chart that does not have the party gives it one. */
    private boolean isResting(int place) {
        return (automaton.isEnd(place) && !automaton.stateName(place).isEmpty())
                || has(place, carried -> !carried.isEmpty());
    }

    private boolean has(int place, Predicate<Set<Endpoint>> wanted) {
        return edges(place).mapToObj(this::carried).anyMatch(wanted);
    }

    private Set<String> labels(BitSet places, Predicate<Integer> wanted) {
        return places.stream().boxed().filter(wanted).map(automaton::stateName).collect(Collectors.toSet());
    }

    private BitSet step(BitSet places, Endpoint request) {
        BitSet after = new BitSet();
        places.stream()
                .flatMap(this::edges)
                .filter(edge -> carried(edge).contains(request))
                .forEach(edge -> after.set(automaton.target(edge)));
        return closure(after);
    }

    private BitSet closure(BitSet places) {
        List<Integer> work = places.stream().boxed().collect(Collectors.toCollection(ArrayList::new));
        for (int i = 0; i < work.size(); i++) {
            edges(work.get(i)).forEach(edge -> {
                if (carried(edge).isEmpty() && !places.get(automaton.target(edge))) {
                    places.set(automaton.target(edge));
                    work.add(automaton.target(edge));
                }
            });
        }
        return places;
    }

    /** The sets of places that requests can lead to, as the states of a history. */
    private final class Subsets {
        final List<BitSet> all = new ArrayList<>();
        final History history;

        Subsets(BitSet first, boolean isAnchored, BiFunction<BitSet, Endpoint, BitSet> next) throws Unfit {
            List<Endpoint> heeded = heeded();
            List<List<Integer>> targets =
                    heeded.stream().<List<Integer>>map(one -> new ArrayList<>()).toList();
            Map<BitSet, Integer> numbers = new HashMap<>(Map.of(first, 0));
            all.add(first);
            for (int state = 0; state < all.size(); state++) {
                for (int symbol = 0; symbol < heeded.size(); symbol++) {
                    targets.get(symbol)
                            .add(numbers.computeIfAbsent(next.apply(all.get(state), heeded.get(symbol)), places -> {
                                all.add(places);
                                return all.size() - 1;
                            }));
                }
                if (all.size() > MOST_STATES) {
                    throw Unfit.misfit("follows a chart that needs more than " + MOST_STATES + " states");
                }
            }
            history = new History(all.size(), heeded, targets, isAnchored);
        }
    }
}
