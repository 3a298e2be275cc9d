package org.choreogate.checker.fsp.text;

import java.util.function.Supplier;
import org.choreogate.checker.fsp.syntax.Formula;

/**
 * Reads temporal formulas with LTSA's precedence. From the weakest: {@code ||}; then {@code U}, {@code W}, {@code ->}
 * and {@code <->}, which do not chain; then {@code &&}; then the prefixes and quantifiers.
 */
final class FormulaParser {
    private final Tokens tokens;
    private final ValueParser values;

    FormulaParser(Tokens tokens, ValueParser values) {
        this.tokens = tokens;
        this.values = values;
    }

    Formula formula() {
        return row(Formula.Infix.OR, this::relation);
    }

    private Formula row(Formula.Infix operator, Supplier<Formula> operand) {
        return tokens.chain(() -> {
            Formula left = operand.get();
            while (accept(operator)) {
                tokens.deepen();
                left = new Formula.Binary(operator, left, operand.get());
            }
            return left;
        });
    }

    private Formula relation() {
        Formula left = row(Formula.Infix.AND, this::unary);
        for (Formula.Infix operator : Formula.Infix.values()) {
            if (operator != Formula.Infix.OR && accept(operator)) {
                return new Formula.Binary(operator, left, row(Formula.Infix.AND, this::unary));
            }
        }
        return left;
    }

    private boolean accept(Formula.Infix operator) {
        return !tokens.atDefinition() && tokens.accept(operator.symbol());
    }

    private Formula unary() {
        return tokens.nested(() -> {
            for (Formula.Prefix operator : Formula.Prefix.values()) {
                if (tokens.accept(operator.symbol())) {
                    return new Formula.Unary(operator, unary());
                }
            }
            if (tokens.at("forall") || tokens.at("exists")) {
                return new Formula.Quantified(tokens.next().is("forall"), values.ranges(), unary());
            } else if (tokens.accept("rigid")) {
                return new Formula.Rigid(values.sum());
            } else if (tokens.accept("(")) {
                Formula inner = formula();
                tokens.expect(")");
                return inner;
            } else if (values.atLabel()) {
                return new Formula.Actions(values.label());
            }
            Token name = tokens.expect(Token.Kind.UPPER, "a formula");
            return new Formula.Named(name.text(), values.indices(), values.arguments(), name.at());
        });
    }
}
