package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Term;

/** Questions about the shape of a term. */
public final class Terms {
    private static final Set<String> TRUTHS =
            Set.of("true", "false", "not", "boolean", "contains", "starts-with", "ends-with");

    private Terms() {}

    static List<Term> operands(Term term) {
        if (term instanceof Term.Binary binary) {
            return List.of(binary.left(), binary.right());
        }
        return term instanceof Term.Call call ? call.arguments() : List.of();
    }

    /** The term and all that it is made of. */
    static List<Term> parts(Term term) {
        List<Term> parts = new ArrayList<>(List.of(term));
        for (int i = 0; i < parts.size(); i++) {
            parts.addAll(operands(parts.get(i)));
        }
        return parts;
    }

    public static Set<DataPath> reads(Term term) {
        Set<DataPath> paths = new LinkedHashSet<>();
        for (Term part : parts(term)) {
            if (part instanceof Term.Read read) {
                paths.add(read.path());
            } else if (part instanceof Term.Other other) {
                paths.addAll(other.reads());
            }
        }
        return paths;
    }

    static boolean isRepeatable(Term term) {
        return parts(term).stream().noneMatch(part -> part instanceof Term.Other other && !other.repeatable());
    }

    static boolean isComparison(Term.Operator operator) {
        return switch (operator) {
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> true;
            default -> false;
        };
    }

    public static boolean isTruth(Term term) {
        return term instanceof Term.Binary binary
                ? isComparison(binary.operator())
                        || binary.operator() == Term.Operator.AND
                        || binary.operator() == Term.Operator.OR
                : term instanceof Term.Call call && TRUTHS.contains(call.function());
    }

    /** The term with a truth value in place of a variable, and without the operands that this makes pointless. */
    public static Term assume(Term term, String variable, boolean truth) {
        if (term instanceof Term.Read read && read.path().variable().equals(variable)) {
            return constant(truth);
        }
        if (term instanceof Term.Call call) {
            return new Term.Call(
                    call.function(),
                    call.arguments().stream()
                            .map(argument -> assume(argument, variable, truth))
                            .toList());
        }
        if (!(term instanceof Term.Binary binary)) {
            return term;
        }
        Term left = assume(binary.left(), variable, truth);
        Term right = assume(binary.right(), variable, truth);
        if (binary.operator() == Term.Operator.AND || binary.operator() == Term.Operator.OR) {
            boolean decisive = binary.operator() == Term.Operator.OR;
            for (Term[] pair : new Term[][] {{left, right}, {right, left}}) {
                Optional<Boolean> known = Evaluator.constantTruth(pair[0]);
                if (known.isPresent()) {
                    return known.get() == decisive ? constant(decisive) : pair[1];
                }
            }
        }
        return new Term.Binary(binary.operator(), left, right);
    }

    public static Term constant(boolean truth) {
        return new Term.Call(Boolean.toString(truth), List.of());
    }
}
