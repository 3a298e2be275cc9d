package org.choreogate.translator.data;

import java.util.List;
import java.util.function.Function;
import org.choreogate.bpel.model.Term;

/** Where one write takes the new value of one place from. */
sealed interface Source {
    Source UNKNOWN = new Constant(Value.UNKNOWN);

    List<Place> reads();

    /** What {@code target} holds afterwards, given the values of the places that are read. */
    Value value(Place target, Function<Place, Value> values);

    record Constant(Value value) implements Source {
        @Override
        public List<Place> reads() {
            return List.of();
        }

        @Override
        public Value value(Place target, Function<Place, Value> values) {
            return value;
        }
    }

    record Copied(Place place) implements Source {
        @Override
        public List<Place> reads() {
            return List.of(place);
        }

        @Override
        public Value value(Place target, Function<Place, Value> values) {
            return into(target, values.apply(place));
        }

        static Value into(Place target, Value value) {
            return value.isExact() ? target.store(value.text()) : value;
        }
    }

    record Computed(Formula formula) implements Source {
        @Override
        public List<Place> reads() {
            return formula.places().values().stream().distinct().toList();
        }

        @Override
        public Value value(Place target, Function<Place, Value> values) {
            Object result = formula.evaluate(values, formula.comparedConstant().isPresent());
            if (result != null) {
                return target.storeComputed(result);
            }
            if (formula.term() instanceof Term.Binary sum
                    && sum.left() instanceof Term.Read read
                    && formula.places().get(read.path()) == target
                    && sum.right() instanceof Term.Numeral step
                    && (sum.operator() == Term.Operator.PLUS || sum.operator() == Term.Operator.MINUS)) {
                Value held = values.apply(target);
                if (target.absorbs(held, sum.operator() == Term.Operator.PLUS ? step.value() : -step.value())) {
                    return held;
                }
            }
            return Value.UNKNOWN;
        }
    }
}
