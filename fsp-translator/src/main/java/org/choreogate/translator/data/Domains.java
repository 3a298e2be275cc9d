package org.choreogate.translator.data;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.choreogate.bpel.model.Term;

/** Works out which values each place of a slice can hold. */
final class Domains {
    /** How far a tally, which counts up and then down again, is followed: further than the queues that it counts. */
    private static final int TALLY = 16;

    private final List<Place> places;
    private final Map<Place, Range> counters;
    private final Map<Place, Set<Place>> dependents = new HashMap<>();

    /** For a place and a source with one input, how many of the input's values have been passed on. */
    private final Map<List<Object>, Integer> taken = new HashMap<>();

    private Domains(List<Place> places, Map<Place, Range> counters) {
        this.places = places;
        this.counters = counters;
    }

    /**
     * @param formulas the tests and the bounds of loops
     * @param countedFurther is asked once the places' limits are known
     */
    static void solve(
            List<Place> places,
            List<Formula> formulas,
            Map<Place, Range> counters,
            Supplier<Set<Place>> countedFurther) {
        Domains domains = new Domains(places, counters);
        List<Formula> all = new ArrayList<>(formulas);
        for (Place place : places) {
            for (Source source : place.sources) {
                source.reads().forEach(read -> domains.depend(place, read));
                if (source instanceof Source.Computed computed) {
                    all.add(computed.formula());
                }
            }
        }
        counters.forEach((counter, range) -> range.places().forEach(read -> domains.depend(counter, read)));
        for (Formula formula : all) {
            formula.comparedConstant()
                    .ifPresent(constant -> formula.places().values().forEach(place -> place.constants.add(constant)));
        }
        domains.spreadConstants();
        List<List<Place>> groups = domains.spreadLimits(all);
        Set<Place> further = countedFurther.get();
        for (List<Place> group : groups) {
            if (group.stream().anyMatch(further::contains)) {
                group.forEach(place -> place.mostRounds = LongLoops.MOST_ROUNDS);
            }
        }
        while (!domains.spreadValues()) {
            places.forEach(place -> place.domain.retainAll(Set.of(Value.UNKNOWN)));
        }
    }

    private void depend(Place dependent, Place read) {
        read.readers++;
        dependents.computeIfAbsent(read, key -> new LinkedHashSet<>()).add(dependent);
    }

    /** A sample must do for every place that it is copied to, so constants travel against the copies. */
    private void spreadConstants() {
        Deque<Place> work = new ArrayDeque<>(places);
        while (!work.isEmpty()) {
            Place place = work.remove();
            for (Source source : place.sources) {
                if (source instanceof Source.Copied copied
                        && copied.place().constants.addAll(place.constants)) {
                    work.add(copied.place());
                }
            }
        }
        places.forEach(Place::chooseSamples);
    }

    /** Gives places that can meet, in a copy or in a formula, the range of all their numbers, and returns them in groups. */
    private List<List<Place>> spreadLimits(List<Formula> formulas) {
        Map<Place, List<Place>> neighbours = new HashMap<>();
        BiConsumer<Place, Place> meet = (one, other) -> {
            neighbours.computeIfAbsent(one, key -> new ArrayList<>()).add(other);
            neighbours.computeIfAbsent(other, key -> new ArrayList<>()).add(one);
        };
        dependents.forEach((read, all) -> all.forEach(dependent -> meet.accept(read, dependent)));
        for (Formula formula : formulas) {
            for (Place place : formula.places().values()) {
                formula.places().values().forEach(other -> meet.accept(place, other));
                Terms.parts(formula.term()).stream()
                        .filter(Term.Numeral.class::isInstance)
                        .forEach(part -> widen(place, ((Term.Numeral) part).value()));
            }
        }
        for (Place place : places) {
            place.constants.forEach(constant -> widen(place, Evaluator.number(constant)));
            for (Source source : place.sources) {
                if (source instanceof Source.Constant constant) {
                    widen(place, Evaluator.number(constant.value().text()));
                }
            }
            if (steps(place, Term.Operator.PLUS) && steps(place, Term.Operator.MINUS)) {
                widen(place, place.high + TALLY);
            }
        }
        Set<Place> seen = new HashSet<>();
        List<List<Place>> groups = new ArrayList<>();
        for (Place first : places) {
            List<Place> group = seen.add(first) ? new ArrayList<>(List.of(first)) : List.of();
            for (int i = 0; i < group.size(); i++) {
                widen(first, group.get(i).low);
                widen(first, group.get(i).high);
                neighbours.getOrDefault(group.get(i), List.of()).stream()
                        .filter(seen::add)
                        .forEach(group::add);
            }
            for (Place place : group) {
                widen(place, first.low);
                widen(place, first.high);
            }
            groups.add(group);
        }
        return groups;
    }

    private static boolean steps(Place place, Term.Operator operator) {
        return place.sources.stream()
                .anyMatch(source -> source instanceof Source.Computed computed
                        && computed.formula().term() instanceof Term.Binary binary
                        && binary.operator() == operator);
    }

    private static void widen(Place place, double number) {
        if (Double.isFinite(number)) {
            place.low = Math.min(place.low, number);
            place.high = Math.max(place.high, number);
        }
    }

    /** Returns false if some place got too many values. It then no longer counts, and all must be done again. */
    private boolean spreadValues() {
        boolean fits = true;
        taken.clear();
        for (Place place : places) {
            place.isUncertain |= place.sources.isEmpty() && !counters.containsKey(place);
            if (place.isTested || place.settlesOnCopy()) {
                place.domain.addAll(place.samples);
            }
        }
        Set<Place> work = new LinkedHashSet<>(places);
        while (!work.isEmpty()) {
            Place place = work.iterator().next();
            work.remove(place);
            List<Boolean> doubts = List.of(place.isUncertain, place.inheritsAssumptions);
            if (place.domain.addAll(incoming(place))
                    || !doubts.equals(List.of(place.isUncertain, place.inheritsAssumptions))) {
                work.addAll(dependents.getOrDefault(place, Set.of()));
            }
            if (place.counts && place.hasTooManyValues()) {
                place.counts = false;
                fits = false;
            }
        }
        return fits;
    }

    /** A counter gains one value at a time, so passing all of them on each time would be quadratic. */
    private List<Map<Place, Value>> news(Place place, Source source) {
        List<Place> reads = source.reads();
        if (reads.size() != 1 || reads.get(0).domain.size() > Valuations.MOST) {
            return Valuations.of(reads);
        }
        Place read = reads.get(0);
        Integer known = taken.put(List.of(place, source), read.domain.size());
        return read.domain.stream()
                .skip(known == null ? 0 : known)
                .map(value -> Map.of(read, value))
                .toList();
    }

    private Set<Value> incoming(Place place) {
        Set<Value> values = new LinkedHashSet<>();
        for (Source source : place.sources) {
            for (Map<Place, Value> valuation : news(place, source)) {
                values.add(source.value(place, Valuations.lookup(valuation)));
            }
            place.isUncertain |=
                    source.equals(Source.UNKNOWN) || source.reads().stream().anyMatch(read -> read.isUncertain);
            place.inheritsAssumptions |= source.reads().stream().anyMatch(Place::mayBeAssumed);
        }
        Range range = counters.get(place);
        for (Range.Span span : range == null ? List.<Range.Span>of() : range.spans(place.mostRounds)) {
            for (long value = span.first(); value <= span.last(); value++) {
                values.add(Value.exact(Long.toString(value)));
            }
        }
        return values;
    }
}
