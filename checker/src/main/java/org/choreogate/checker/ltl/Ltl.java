package org.choreogate.checker.ltl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A formula in negation normal form. Within one {@link Factory}, equal formulas are the same object. */
public final class Ltl {
    private static final int MOST_CLAUSES = 1024;
    private static final int MOST_FORMULAS = 100_000;

    enum Kind {
        TRUE,
        FALSE,
        HOLDS,
        FAILS,
        AND,
        OR,
        UNTIL,
        RELEASE,
        NEXT
    }

    final Factory factory;
    final int number;
    final Kind kind;
    final int fluent;
    final List<Ltl> operands;

    /** The fluents that it depends on. */
    final BitSet fluents = new BitSet();

    private final Set<Kind> kinds;

    private Ltl(Factory factory, Kind kind, int fluent, List<Ltl> operands) {
        this.factory = factory;
        this.number = factory.formulas.size();
        this.kind = kind;
        this.fluent = fluent;
        this.operands = operands;
        this.kinds = EnumSet.of(kind);
        if (fluent >= 0) {
            fluents.set(fluent);
        }
        for (Ltl operand : operands) {
            kinds.addAll(operand.kinds);
            fluents.or(operand.fluents);
        }
    }

    /** A formula and its negation are made together, and so have neighbouring numbers. */
    public Ltl not() {
        return factory.get(number ^ 1);
    }

    public boolean isTemporal() {
        return has(Kind.UNTIL) || has(Kind.RELEASE) || has(Kind.NEXT);
    }

    boolean has(Kind wanted) {
        return kinds.contains(wanted);
    }

    /** Whether it promises nothing for some time to come, so that only a finite trace can violate it. */
    boolean isSafety() {
        return !has(Kind.UNTIL);
    }

    boolean isAlways() {
        return kind == Kind.RELEASE && left().kind == Kind.FALSE;
    }

    Ltl left() {
        return operands.get(0);
    }

    Ltl right() {
        return operands.get(operands.size() - 1);
    }

    /** Formulas that together say the same, and can be checked one by one. */
    public List<Ltl> conjuncts() {
        if (kind == Kind.AND) {
            return operands.stream()
                    .flatMap(part -> part.conjuncts().stream())
                    .distinct()
                    .toList();
        }
        if (isAlways()) {
            return right().conjuncts().stream().map(factory::always).toList();
        }
        return kind == Kind.OR ? clauses() : List.of(this);
    }

    /** Multiplies a disjunction out, since a monitor grows exponentially with the fluents of its formula. */
    private List<Ltl> clauses() {
        List<Ltl> clauses = List.of(factory.constant(false));
        for (Ltl operand : operands) {
            List<Ltl> parts = operand.kind == Kind.AND ? operand.operands : List.of(operand);
            if ((long) clauses.size() * parts.size() > MOST_CLAUSES || factory.formulas.size() > MOST_FORMULAS) {
                return List.of(this);
            }
            clauses = clauses.stream()
                    .flatMap(clause -> parts.stream().map(part -> factory.or(List.of(clause, part))))
                    .distinct()
                    .toList();
        }
        return clauses;
    }

    /** Makes formulas, and simplifies those that hold a constant. It is not thread-safe. */
    public static final class Factory {
        private final List<Ltl> formulas = new ArrayList<>();
        private final Map<Shape, Ltl> shapes = new HashMap<>();

        private record Shape(Kind kind, int fluent, List<Ltl> operands) {}

        public Ltl constant(boolean value) {
            return make(value ? Kind.TRUE : Kind.FALSE, -1, List.of());
        }

        public Ltl fluent(int index) {
            return make(Kind.HOLDS, index, List.of());
        }

        public Ltl and(List<Ltl> parts) {
            Set<Ltl> flat = new LinkedHashSet<>();
            for (Ltl part : parts) {
                flat.addAll(part.kind == Kind.AND ? part.operands : List.of(part));
            }
            flat.remove(constant(true));
            if (flat.isEmpty() || flat.contains(constant(false))) {
                return constant(flat.isEmpty());
            } else if (flat.stream().anyMatch(part -> flat.contains(part.not()))) {
                return constant(false);
            }
            return flat.size() == 1 ? flat.iterator().next() : make(Kind.AND, -1, List.copyOf(flat));
        }

        public Ltl or(List<Ltl> parts) {
            return and(negations(parts)).not();
        }

        public Ltl next(Ltl operand) {
            return isConstant(operand) ? operand : make(Kind.NEXT, -1, List.of(operand));
        }

        public Ltl until(Ltl left, Ltl right) {
            boolean same = isConstant(right) || left.kind == Kind.FALSE;
            same |= right.kind == Kind.UNTIL && right.left() == left;
            return same ? right : make(Kind.UNTIL, -1, List.of(left, right));
        }

        public Ltl weakUntil(Ltl left, Ltl right) {
            return until(right.not(), or(List.of(left, right)).not()).not();
        }

        public Ltl eventually(Ltl operand) {
            return until(constant(true), operand);
        }

        public Ltl always(Ltl operand) {
            return eventually(operand.not()).not();
        }

        Ltl get(int number) {
            return formulas.get(number);
        }

        private static boolean isConstant(Ltl formula) {
            return formula.kind == Kind.TRUE || formula.kind == Kind.FALSE;
        }

        private static List<Ltl> negations(List<Ltl> parts) {
            return parts.stream().map(Ltl::not).toList();
        }

        private Ltl make(Kind kind, int fluent, List<Ltl> operands) {
            Shape shape = new Shape(kind, fluent, operands);
            Ltl formula = shapes.get(shape);
            if (formula == null) {
                formula = add(shape);
                add(new Shape(dual(kind), fluent, negations(operands)));
            }
            return formula;
        }

        private Ltl add(Shape shape) {
            Ltl formula = new Ltl(this, shape.kind(), shape.fluent(), shape.operands());
            formulas.add(formula);
            shapes.put(shape, formula);
            return formula;
        }

        private static Kind dual(Kind kind) {
            return switch (kind) {
                case TRUE -> Kind.FALSE;
                case FALSE -> Kind.TRUE;
                case HOLDS -> Kind.FAILS;
                case FAILS -> Kind.HOLDS;
                case AND -> Kind.OR;
                case OR -> Kind.AND;
                case UNTIL -> Kind.RELEASE;
                case RELEASE -> Kind.UNTIL;
                case NEXT -> Kind.NEXT;
            };
        }
    }
}
