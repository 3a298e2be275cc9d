package org.choreogate.translator.data;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.jspecify.annotations.Nullable;

/** The counter values of a forEach, where both of its bounds follow from tracked places. */
record Range(Formula first, Formula last) {
    /** A forEach with more rounds than this is checked as one with any number, but see {@link LongLoops}. */
    static final int MOST_ROUNDS = 256;

    static Optional<Range> of(Activity.ForEach loop, Function<String, @Nullable Holder> variables) {
        return Formula.of(loop.first().term(), false, variables)
                .flatMap(first ->
                        Formula.of(loop.last().term(), false, variables).map(last -> new Range(first, last)));
    }

    List<Place> places() {
        return Stream.concat(first.places().values().stream(), last.places().values().stream())
                .distinct()
                .toList();
    }

    Optional<Span> span(Map<Place, Value> valuation) {
        Function<Place, Value> values = Valuations.lookup(valuation);
        return Evaluator.integer(first.evaluate(values, false))
                .flatMap(from -> Evaluator.integer(last.evaluate(values, false)).map(to -> new Span(from, to)));
    }

    /** The spans that it can have and that are short enough to count through. */
    List<Span> spans(int mostRounds) {
        return Valuations.of(places()).stream()
                .flatMap(valuation -> span(valuation).stream())
                .filter(span -> span.isCountable(mostRounds))
                .toList();
    }

    record Span(long first, long last) {
        private static final long LARGEST_UNSIGNED_INT = 0xFFFF_FFFFL;

        boolean isValid() {
            return first >= 0 && last >= 0 && first <= LARGEST_UNSIGNED_INT && last <= LARGEST_UNSIGNED_INT;
        }

        boolean isCountable(int mostRounds) {
            return isValid() && rounds() <= mostRounds;
        }

        long rounds() {
            return Math.max(0, last - first + 1);
        }
    }
}
