package org.choreogate.translator.data;

import java.util.List;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Term;

/** The boolean structure of a condition, over tests that are spelled so that a test and its negation are one. */
public sealed interface Condition {
    record Both(Condition left, Condition right) implements Condition {}

    record Not(Condition operand) implements Condition {}

    record Test(Term term) implements Condition {}

    static Condition of(Term term) {
        if (term instanceof Term.Call call && call.arguments().size() == 1) {
            if (call.function().equals("not")) {
                return new Not(of(call.arguments().get(0)));
            }
            if (call.function().equals("boolean")) {
                return of(call.arguments().get(0));
            }
        }
        if (!(term instanceof Term.Binary binary)) {
            return new Test(term);
        }
        Term left = binary.left();
        Term right = binary.right();
        return switch (binary.operator()) {
            case AND -> new Both(of(left), of(right));
            case OR -> new Not(new Both(new Not(of(left)), new Not(of(right))));
            case EQUAL -> equality(left, right);
            case NOT_EQUAL -> new Not(equality(left, right));
            case GREATER -> less(right, left);
            case GREATER_OR_EQUAL -> new Not(less(left, right));
            case LESS_OR_EQUAL -> new Not(less(right, left));
            default -> new Test(term);
        };
    }

    private static Condition less(Term left, Term right) {
        return new Test(new Term.Binary(Term.Operator.LESS, left, right));
    }

    private static Condition equality(Term left, Term right) {
        for (Term[] pair : new Term[][] {{left, right}, {right, left}}) {
            if (pair[0].equals(Terms.constant(true))) {
                return of(pair[1]);
            }
            if (pair[0].equals(Terms.constant(false))) {
                return new Not(of(pair[1]));
            }
        }
        boolean swap = Terms.reads(left).isEmpty()
                || (!Terms.reads(right).isEmpty() && left.toString().compareTo(right.toString()) > 0);
        return new Test(new Term.Binary(Term.Operator.EQUAL, swap ? right : left, swap ? left : right));
    }

    default List<Term> tests() {
        if (this instanceof Both both) {
            return Stream.concat(both.left().tests().stream(), both.right().tests().stream())
                    .toList();
        }
        return this instanceof Not not ? not.operand().tests() : List.of(((Test) this).term());
    }
}
