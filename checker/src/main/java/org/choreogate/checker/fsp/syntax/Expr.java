package org.choreogate.checker.fsp.syntax;

/** An expression. Its value is an integer or a label; as a condition, 0 is false. */
public sealed interface Expr {
    record Literal(int value) implements Expr {}

    /** A variable, a parameter or a constant. Alone in brackets, it may also name a range or a set. */
    record Name(String name, Place at) implements Expr {}

    /** {@code 'label} */
    record Quoted(Label label) implements Expr {}

    /** The operator is one of {@code + - !}. */
    record Unary(char operator, Expr operand, Place at) implements Expr {}

    record Binary(Operator operator, Expr left, Expr right, Place at) implements Expr {}

    /** {@code #Set} */
    record Size(Domain set) implements Expr {}

    /** {@code @(Set, index)}, counting from 0. */
    record Element(Domain set, Expr index, Place at) implements Expr {}

    /** Java's operators with Java's precedence. All group to the left. */
    enum Operator {
        OR("||", 1),
        AND("&&", 2),
        BIT_OR("|", 3),
        BIT_XOR("^", 4),
        BIT_AND("&", 5),
        EQUAL("==", 6),
        UNEQUAL("!=", 6),
        LESS("<", 7),
        AT_MOST("<=", 7),
        GREATER(">", 7),
        AT_LEAST(">=", 7),
        SHIFT_LEFT("<<", 8),
        SHIFT_RIGHT(">>", 8),
        PLUS("+", 9),
        MINUS("-", 9),
        TIMES("*", 10),
        DIVIDE("/", 10),
        REMAINDER("%", 10);

        private final String symbol;
        private final int precedence;

        Operator(String symbol, int precedence) {
            this.symbol = symbol;
            this.precedence = precedence;
        }

        public String symbol() {
            return symbol;
        }

        public int precedence() {
            return precedence;
        }
    }
}
