package org.choreogate.translator.data;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates terms over strings, doubles and booleans, as XPath 1.0 does. Null stands for a result that is not known.
 * Comparisons and counting, which nearly every process has, are done here; Saxon is loaded for the rest.
 */
public final class Evaluator {
    private static final Pattern NUMBER = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)");

    private Evaluator() {}

    /** The outcome of a condition that reads no variable, if it has one. */
    public static Optional<Boolean> constantTruth(Term term) {
        return Optional.ofNullable(evaluate(term, path -> null)).map(Evaluator::truth);
    }

    /** The value of a term that reads no variable, if it is a whole number. */
    public static Optional<Long> constantInteger(Term term) {
        return integer(evaluate(term, path -> null));
    }

    static Optional<Long> integer(@Nullable Object value) {
        return Optional.ofNullable(value)
                .map(Evaluator::number)
                .filter(number -> number == Math.rint(number))
                .map(Double::longValue);
    }

    static @Nullable Object evaluate(Term term, Function<DataPath, @Nullable Object> values) {
        if (term instanceof Term.Text text) {
            return text.value();
        }
        if (term instanceof Term.Numeral numeral) {
            return numeral.value();
        }
        if (term instanceof Term.Read read) {
            return values.apply(read.path());
        }
        if (term instanceof Term.Binary binary) {
            Object left = evaluate(binary.left(), values);
            Object right = evaluate(binary.right(), values);
            return left == null || right == null ? null : apply(binary.operator(), left, right);
        }
        if (term instanceof Term.Call call) {
            List<Object> arguments = new ArrayList<>();
            for (Term argument : call.arguments()) {
                Object value = evaluate(argument, values);
                if (value == null) {
                    return null;
                }
                arguments.add(value);
            }
            return call(call.function(), arguments);
        }
        return null;
    }

    private static @Nullable Object call(String function, List<Object> arguments) {
        return switch (function + "/" + arguments.size()) {
            case "true/0" -> true;
            case "false/0" -> false;
            case "not/1" -> !truth(arguments.get(0));
            case "boolean/1" -> truth(arguments.get(0));
            case "number/1" -> number(arguments.get(0));
            case "string/1" -> text(arguments.get(0));
            default -> SaxonFunctions.call(function, arguments);
        };
    }

    private static @Nullable Object apply(Term.Operator operator, Object left, Object right) {
        return switch (operator) {
            case OR -> truth(left) || truth(right);
            case AND -> truth(left) && truth(right);
            case EQUAL, NOT_EQUAL -> {
                Boolean equal = equal(left, right);
                yield equal == null ? null : equal == (operator == Term.Operator.EQUAL);
            }
            case LESS -> isOrdered(left, right) ? number(left) < number(right) : null;
            case LESS_OR_EQUAL -> isOrdered(left, right) ? number(left) <= number(right) : null;
            case GREATER -> isOrdered(left, right) ? number(left) > number(right) : null;
            case GREATER_OR_EQUAL -> isOrdered(left, right) ? number(left) >= number(right) : null;
            case PLUS -> number(left) + number(right);
            case MINUS -> number(left) - number(right);
            case TIMES, DIVIDE, MODULO -> SaxonFunctions.operate(operator.symbol(), number(left), number(right));
        };
    }

    /** XPath 2.0 orders texts where 1.0 orders numbers only, and engines run either. */
    private static boolean isOrdered(Object left, Object right) {
        return !Double.isNaN(number(left)) && !Double.isNaN(number(right));
    }

    private static @Nullable Boolean equal(Object left, Object right) {
        if (left instanceof Boolean || right instanceof Boolean) {
            // By the standard 'false' is true, being no empty text. Engines that keep flags as text disagree.
            return (left.equals("false") || right.equals("false")) ? null : truth(left) == truth(right);
        }
        return (left instanceof Double || right instanceof Double) ? number(left) == number(right) : left.equals(right);
    }

    static boolean truth(Object value) {
        if (value instanceof Double number) {
            return number != 0 && !number.isNaN();
        }
        return value instanceof Boolean flag ? flag : !value.equals("");
    }

    static double number(Object value) {
        if (value instanceof Double number) {
            return number;
        }
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        String text = value.toString().strip();
        return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }

    static String text(Object value) {
        return value instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : value.toString();
    }
}
