package org.choreogate.checker.ctl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A formula of CTL, in its existential core. Formulas share their parts, so whatever walks one remembers them by
 * identity.
 */
public sealed interface Ctl {
    /** Holds for ever once nothing more can happen. */
    String DEADLOCK = "deadlock";

    /** Holds for ever after a step into {@code ERROR}. */
    String ERROR = "error";

    /** Holds at the moments that {@link Next} goes to. Every end is one. */
    String STEP = "a step";

    record True() implements Ctl {}

    record Atom(String name) implements Ctl {}

    record Not(Ctl operand) implements Ctl {}

    record And(Ctl left, Ctl right) implements Ctl {}

    /** On some run, the operand holds at the next {@link #STEP}. */
    record Next(Ctl operand) implements Ctl {}

    /** Some run comes to the goal, and the condition holds until then. */
    record Until(Ctl condition, Ctl goal) implements Ctl {}

    /** On some run, the operand holds for ever. */
    record Always(Ctl operand) implements Ctl {}

    /** A formula together with the user's text for it. */
    record Written(String text, Ctl formula) implements Ctl {}

    static Ctl or(Ctl left, Ctl right) {
        return new Not(new And(new Not(left), new Not(right)));
    }

    static Ctl implies(Ctl premise, Ctl consequence) {
        return new Not(new And(premise, new Not(consequence)));
    }

    /** The formula and all within it, each once. */
    default List<Ctl> parts() {
        List<Ctl> parts = new ArrayList<>(List.of(this));
        Set<Ctl> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < parts.size(); i++) {
            operands(parts.get(i)).stream().filter(seen::add).forEach(parts::add);
        }
        return parts;
    }

    default boolean isTemporal() {
        return parts().stream()
                .anyMatch(part -> part instanceof Next || part instanceof Until || part instanceof Always);
    }

    default Set<String> atoms() {
        Set<String> atoms = new LinkedHashSet<>();
        for (Ctl part : parts()) {
            if (part instanceof Atom atom) {
                atoms.add(atom.name());
            } else if (part instanceof Next) {
                atoms.add(STEP);
            }
        }
        return atoms;
    }

    private static List<Ctl> operands(Ctl formula) {
        if (formula instanceof Not not) {
            return List.of(not.operand());
        } else if (formula instanceof And and) {
            return List.of(and.left(), and.right());
        } else if (formula instanceof Next next) {
            return List.of(next.operand());
        } else if (formula instanceof Until until) {
            return List.of(until.condition(), until.goal());
        } else if (formula instanceof Always always) {
            return List.of(always.operand());
        }
        return formula instanceof Written written ? List.of(written.formula()) : List.of();
    }
}
