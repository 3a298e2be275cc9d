package org.choreogate.bpel.model;

import java.util.List;
import java.util.Set;

/** The structure of an XPath expression, as far as a check can use it. */
public sealed interface Term {
    record Text(String value) implements Term {}

    record Numeral(double value) implements Term {}

    /** The node at a path. In a join condition, the variable is a link. */
    record Read(DataPath path) implements Term {}

    /** A unary minus is a subtraction from zero. */
    record Binary(Operator operator, Term left, Term right) implements Term {}

    /** A function of the XPath library whose result depends on its arguments alone, such as {@code true} or {@code not}. */
    record Call(String function, List<Term> arguments) implements Term {
        public static final Set<String> FUNCTIONS = Set.of(
                "true",
                "false",
                "not",
                "boolean",
                "string",
                "number",
                "concat",
                "starts-with",
                "contains",
                "substring",
                "substring-before",
                "substring-after",
                "string-length",
                "normalize-space",
                "translate",
                "floor",
                "ceiling",
                "round");

        public Call {
            if (!FUNCTIONS.contains(function)) {
                throw new IllegalArgumentException(function + " is no function of values");
            }
        }
    }

    /**
     * Anything else: predicates, other axes, extension functions, other languages and opaque expressions.
     *
     * @param text a spelling without insignificant white space, equal for equal expressions
     * @param reads paths at or above everything that it reads
     * @param repeatable whether it is known to give the same result while those paths are unchanged
     */
    record Other(String text, List<DataPath> reads, boolean repeatable) implements Term {}

    enum Operator {
        OR("or"),
        AND("and"),
        EQUAL("="),
        NOT_EQUAL("!="),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        PLUS("+"),
        MINUS("-"),
        TIMES("*"),
        DIVIDE("div"),
        MODULO("mod");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }
}
