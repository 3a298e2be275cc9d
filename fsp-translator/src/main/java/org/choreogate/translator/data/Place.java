package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.model.ValueTypes.ValueType;

/** A simple value that a condition depends on. */
final class Place {

    private static final int MOST_SAMPLES = 64;

    final Holder holder;
    final List<String> steps;

    /** The values that it can hold. */
    final Set<Value> domain = new LinkedHashSet<>(List.of(Value.UNKNOWN));

    /** What it, or a place that it is copied to, is compared with: texts and doubles. */
    final Set<Object> constants = new LinkedHashSet<>();

    final List<Source> sources = new ArrayList<>();

    /** How many tests and copies read it. */
    int readers;

    boolean isTested;

    /** Whether it can get a value that was assumed when another place was copied. */
    boolean inheritsAssumptions;

    /** Whether something writes it a value that is not known. */
    boolean isUncertain;

    /** Whether computed values are kept. They are if they lie between the constants that they can meet. */
    boolean counts = true;

    /** How far it is counted. With a few more values than this it no longer is. */
    int mostRounds = Range.MOST_ROUNDS;

    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;

    /** One value for each way in which an unknown one can compare with the constants. */
    List<Value> samples = List.of();

    private final ValueType type;
    private final boolean isScalar;

    Place(Holder holder, List<String> steps, ValueType type, boolean isScalar) {
        this.holder = holder;
        this.steps = steps;
        this.type = type;
        this.isScalar = isScalar;
    }

    boolean isTracked() {
        return domain.size() > 1;
    }

    boolean hasTooManyValues() {
        return domain.size() > mostRounds + 4;
    }

    private boolean isNumeric() {
        return type.kind() == ValueTypes.Kind.INTEGER || type.kind() == ValueTypes.Kind.DECIMAL;
    }

    /** Whether a copy of an unknown value must settle it, so that the copy and other readers agree. */
    boolean settlesOnCopy() {
        return readers > 1 && !samples.isEmpty() && !holder.isMessage();
    }

    /** Whether a value that is found here can have been assumed by an earlier copy. */
    boolean mayBeAssumed() {
        return inheritsAssumptions || (isUncertain && settlesOnCopy());
    }

    /** Whether the samples are all the values of its type. */
    boolean isEnumerable() {
        return !samples.isEmpty()
                && (type.kind() == ValueTypes.Kind.BOOLEAN
                        || !type.enumeration().isEmpty());
    }

    void compareWithFalse() {
        constants.add(isNumeric() ? (Object) 0.0 : "");
    }

    /** The value as an expression sees it. */
    Object read(Value value) {
        if (isScalar && type.kind() == ValueTypes.Kind.BOOLEAN) {
            return value.text().equals("true");
        }
        return isScalar && isNumeric() ? (Object) Evaluator.number(value.text()) : value.text();
    }

    /** The value after a text is stored here. Engines differ on white space around text, so such text is unknown. */
    Value store(String text) {
        String bare = text.strip();
        if (isScalar && type.kind() == ValueTypes.Kind.BOOLEAN) {
            return switch (bare) {
                case "true", "1" -> Value.exact("true");
                case "false", "0" -> Value.exact("false");
                default -> Value.UNKNOWN;
            };
        }
        double number = Evaluator.number(bare);
        if (isNumeric()) {
            return Double.isNaN(number) ? Value.UNKNOWN : Value.exact(Evaluator.text(number));
        }
        return bare.length() == text.length() ? Value.exact(text) : Value.UNKNOWN;
    }

    /** The value after a computed one is stored here. */
    Value storeComputed(Object result) {
        if (result instanceof Boolean) {
            return store(result.toString());
        }
        if (!counts) {
            return Value.UNKNOWN;
        }
        if (result instanceof Double number && (number > high + 1 || number < low - 1)) {
            return low > high ? Value.UNKNOWN : Value.sample(Evaluator.text(number > high ? high + 1 : low - 1));
        }
        return store(Evaluator.text(result));
    }

    /** Whether a sample still stands for its values after each has moved by a step. */
    boolean absorbs(Value sample, double step) {
        double number = Evaluator.number(sample.text());
        return !Double.isNaN(number)
                && numbers().stream().allMatch(constant -> step >= 0 ? number > constant : number < constant);
    }

    /** Whether a real text is this value or, for a sample, compares with the constants as it does. */
    boolean standsFor(Value value, String text) {
        if (value.isExact()) {
            return store(text).equals(value);
        }
        double sample = Evaluator.number(value.text());
        double number = Evaluator.number(text);
        return constants.stream().map(Evaluator::text).noneMatch(text::equals)
                && (Double.isNaN(sample)
                        || numbers().stream()
                                .allMatch(constant -> sample < constant ? number < constant : number > constant));
    }

    /** Keeps a value that the analysis has not foreseen out of the model. */
    Value admit(Value value) {
        return domain.contains(value) ? value : Value.UNKNOWN;
    }

    private Set<Double> numbers() {
        return constants.stream()
                .map(Evaluator::number)
                .filter(Double::isFinite)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    void chooseSamples() {
        Set<Value> all = new LinkedHashSet<>();
        if (type.kind() == ValueTypes.Kind.BOOLEAN) {
            all.addAll(List.of(Value.exact("true"), Value.exact("false")));
            constants.stream()
                    .map(Evaluator::text)
                    .filter(text -> !isScalar && text.matches("[01]"))
                    .forEach(text -> all.add(Value.exact(text)));
        } else if (!type.enumeration().isEmpty()) {
            type.enumeration().forEach(text -> all.add(store(text)));
        } else if (!constants.isEmpty()) {
            constants.forEach(constant -> all.add(store(Evaluator.text(constant))));
            if (constants.stream().anyMatch(Double.class::isInstance) || isNumeric()) {
                addGaps(all);
            } else {
                all.add(Value.sample(
                        "other_" + constants.stream().map(Object::toString).collect(Collectors.joining("_"))));
            }
        }
        boolean complete = !all.remove(Value.UNKNOWN) || isNumeric();
        samples = complete && all.size() <= MOST_SAMPLES ? List.copyOf(all) : List.of();
    }

    private void addGaps(Set<Value> all) {
        double previous = Double.NaN;
        for (double number : numbers()) {
            boolean whole = type.kind() == ValueTypes.Kind.INTEGER;
            double before = Double.isNaN(previous) || whole ? Math.ceil(number) - 1 : (previous + number) / 2;
            if (Double.isNaN(previous) || before > previous) {
                all.add(Value.sample(Evaluator.text(before)));
            }
            previous = number;
        }
        if (!Double.isNaN(previous)) {
            all.add(Value.sample(Evaluator.text(Math.floor(previous) + 1)));
        }
    }
}
