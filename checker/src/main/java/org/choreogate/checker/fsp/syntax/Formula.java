package org.choreogate.checker.fsp.syntax;

import java.util.List;

/** A formula of fluent linear temporal logic. */
public sealed interface Formula {
    /** A fluent with its indices, or another assertion with its arguments. It holds if any that it names holds. */
    record Named(String name, List<Label.Index> indices, List<Expr> arguments, Place at) implements Formula {
        public Named {
            indices = List.copyOf(indices);
            arguments = List.copyOf(arguments);
        }
    }

    /** Holds from one of these actions until the next other action. */
    record Actions(Label labels) implements Formula {}

    /** {@code rigid condition}, which does not change with time. */
    record Rigid(Expr condition) implements Formula {}

    record Unary(Prefix operator, Formula operand) implements Formula {}

    record Binary(Infix operator, Formula left, Formula right) implements Formula {}

    /** {@code forall} or {@code exists}. */
    record Quantified(boolean universal, List<Label.Index> ranges, Formula body) implements Formula {
        public Quantified {
            ranges = List.copyOf(ranges);
        }
    }

    enum Prefix {
        NOT("!"),
        NEXT("X"),
        ALWAYS("[]"),
        EVENTUALLY("<>");

        private final String symbol;

        Prefix(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }

    enum Infix {
        AND("&&"),
        OR("||"),
        IMPLIES("->"),
        EQUIVALENT("<->"),
        UNTIL("U"),
        WEAK_UNTIL("W");

        private final String symbol;

        Infix(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }
}
