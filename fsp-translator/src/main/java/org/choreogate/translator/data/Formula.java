package org.choreogate.translator.data;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Term;
import org.jspecify.annotations.Nullable;

/** A term whose value follows from the values of its places. */
record Formula(Term term, Map<DataPath, Place> places) {

    /** @param asTruth whether the term stands where a node would count as true by being there */
    static Optional<Formula> of(Term term, boolean asTruth, Function<String, @Nullable Holder> variables) {
        if (!isComputable(term, asTruth, variables)) {
            return Optional.empty();
        }
        Map<DataPath, Place> places = new LinkedHashMap<>();
        for (DataPath path : Terms.reads(term)) {
            places.put(
                    path,
                    Objects.requireNonNull(variables.apply(path.variable())).place(path.steps()));
        }
        return Optional.of(new Formula(term, places));
    }

    private static boolean isComputable(Term term, boolean asTruth, Function<String, @Nullable Holder> variables) {
        if (term instanceof Term.Read read) {
            Holder holder = variables.apply(read.path().variable());
            return holder != null && (!asTruth || holder.isScalar(read.path().steps()));
        }
        if (term instanceof Term.Binary binary) {
            boolean logical = binary.operator() == Term.Operator.AND || binary.operator() == Term.Operator.OR;
            return isComputable(binary.left(), logical || Terms.isTruth(binary.right()), variables)
                    && isComputable(binary.right(), logical || Terms.isTruth(binary.left()), variables);
        }
        if (term instanceof Term.Call call) {
            return call.arguments().stream()
                    .allMatch(argument -> isComputable(
                            argument,
                            call.function().equals("not") || call.function().equals("boolean"),
                            variables));
        }
        return !(term instanceof Term.Other);
    }

    /** The result, or null if it needs a value that is unknown, or a sample where samples will not do. */
    @Nullable
    Object evaluate(Function<Place, Value> values, boolean samplesWillDo) {
        return Evaluator.evaluate(term, path -> {
            Place place = Objects.requireNonNull(places.get(path));
            Value value = values.apply(place);
            return value.isExact() || (samplesWillDo && value.kind() == Value.Kind.SAMPLE) ? place.read(value) : null;
        });
    }

    /** The constant that the formula compares its one place with, if that is all that it does. */
    Optional<Object> comparedConstant() {
        if (!(term instanceof Term.Binary binary) || !Terms.isComparison(binary.operator())) {
            return Optional.empty();
        }
        Term other = isPlain(binary.left()) ? binary.right() : isPlain(binary.right()) ? binary.left() : term;
        boolean orders = binary.operator() != Term.Operator.EQUAL && binary.operator() != Term.Operator.NOT_EQUAL;
        Optional<Object> constant = Optional.ofNullable(Evaluator.evaluate(other, path -> null));
        if (orders) {
            return constant.map(Evaluator::number).filter(Double::isFinite).map(Object.class::cast);
        }
        return constant.filter(value -> !(value instanceof Boolean));
    }

    /** Whether a sample gives the result that all of its values give. */
    boolean acceptsSamples() {
        return term instanceof Term.Read || comparedConstant().isPresent();
    }

    private static boolean isPlain(Term term) {
        return term instanceof Term.Read
                || (term instanceof Term.Call call
                        && (call.function().equals("string") || call.function().equals("number"))
                        && call.arguments().size() == 1
                        && call.arguments().get(0) instanceof Term.Read);
    }
}
