package org.choreogate.checker.ltl;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What the rest of a run must satisfy: any one of the terms, each a set of formulas by their numbers. No term holds
 * another, so that residuals that are the same in propositional logic are equal.
 */
record Residual(Set<BitSet> terms) {
    static final Residual TRUE = new Residual(Set.of(new BitSet()));
    static final Residual FALSE = new Residual(Set.of());

    static Residual of(Ltl formula) {
        boolean splits = formula.isTemporal() && (formula.kind == Ltl.Kind.AND || formula.kind == Ltl.Kind.OR);
        if (splits) {
            return combine(formula, Residual::of);
        }
        BitSet term = new BitSet();
        term.set(formula.number);
        return new Residual(Set.of(term));
    }

    /** What is left for the next position, if the fluents have these values at this one. */
    Residual after(BitSet values, Ltl.Factory factory) {
        Map<Ltl, Residual> known = new HashMap<>();
        Residual any = FALSE;
        for (BitSet term : terms) {
            Residual all = TRUE;
            for (int number = term.nextSetBit(0); number >= 0; number = term.nextSetBit(number + 1)) {
                all = all.and(after(factory.get(number), values, known));
            }
            any = any.or(all);
        }
        return any;
    }

    private static Residual after(Ltl formula, BitSet values, Map<Ltl, Residual> known) {
        Residual rest = known.get(formula);
        if (rest == null) {
            Function<Ltl, Residual> now = operand -> after(operand, values, known);
            rest = switch (formula.kind) {
                case TRUE -> TRUE;
                case FALSE -> FALSE;
                case HOLDS -> values.get(formula.fluent) ? TRUE : FALSE;
                case FAILS -> values.get(formula.fluent) ? FALSE : TRUE;
                case AND, OR -> combine(formula, now);
                case NEXT -> of(formula.right());
                case UNTIL ->
                    now.apply(formula.right()).or(now.apply(formula.left()).and(of(formula)));
                case RELEASE ->
                    now.apply(formula.right()).and(now.apply(formula.left()).or(of(formula)));
            };
            known.put(formula, rest);
        }
        return rest;
    }

    private static Residual combine(Ltl formula, Function<Ltl, Residual> residual) {
        boolean all = formula.kind == Ltl.Kind.AND;
        Residual result = all ? TRUE : FALSE;
        for (Ltl operand : formula.operands) {
            result = all ? result.and(residual.apply(operand)) : result.or(residual.apply(operand));
        }
        return result;
    }

    Residual or(Residual other) {
        if (terms.isEmpty() || other.terms.isEmpty()) {
            return terms.isEmpty() ? other : this;
        }
        Set<BitSet> union = new HashSet<>(terms);
        other.terms.forEach(term -> absorb(union, term));
        return new Residual(union);
    }

    Residual and(Residual other) {
        if (equals(TRUE) || other.equals(TRUE)) {
            return equals(TRUE) ? other : this;
        }
        Set<BitSet> products = new HashSet<>();
        for (BitSet term : terms) {
            for (BitSet otherTerm : other.terms) {
                BitSet both = (BitSet) term.clone();
                both.or(otherTerm);
                absorb(products, both);
            }
        }
        return new Residual(products);
    }

    private static void absorb(Set<BitSet> terms, BitSet term) {
        if (terms.stream().noneMatch(weaker -> within(weaker, term))) {
            terms.removeIf(stronger -> within(term, stronger));
            terms.add(term);
        }
    }

    private static boolean within(BitSet smaller, BitSet larger) {
        return smaller.stream().allMatch(larger::get);
    }
}
