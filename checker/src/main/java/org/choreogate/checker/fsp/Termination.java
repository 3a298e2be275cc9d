package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.checker.lts.Lts;

/**
 * When a composite has ended. As in LTSA, processes without an {@code END}, such as ports and locks, need not end, as
 * long as each of their actions needs a process that can. Unlike in LTSA, one that is at {@code STOP} has not ended.
 */
final class Termination {
    private Termination() {}

    static boolean canEnd(List<Lts> components) {
        Set<String> ending = new HashSet<>();
        Set<String> others = new HashSet<>();
        boolean any = false;
        for (Lts component : components) {
            boolean ends = Rewrite.hasEnd(component);
            any |= ends;
            (ends ? ending : others).addAll(component.alphabet());
        }
        others.removeIf(Labels::isApart);
        return any && ending.containsAll(others);
    }

    /** Marks the states in which a process without an {@code END} may be left, so that all must be at an end. */
    static List<Lts> settle(List<Lts> components) {
        if (!canEnd(components)) {
            return components;
        }
        List<Lts> settled = new ArrayList<>(components.size());
        for (Lts lts : components) {
            settled.add(Rewrite.hasEnd(lts) ? lts : Rewrite.withEnds(lts, state -> !Rewrite.isStuck(lts, state)));
        }
        return settled;
    }

    /** Leaves one end state at most, which has no transition. */
    static Lts withOneEnd(Lts lts) {
        Lts.Builder result = new Lts.Builder(lts.name());
        lts.alphabet().forEach(result::action);
        int[] numbers = new int[lts.states()];
        int end = -1;
        for (int state = 0; state < numbers.length; state++) {
            boolean ends = lts.isEnd(state) && Rewrite.isStuck(lts, state);
            numbers[state] = ends && end >= 0 ? end : result.addState(lts.stateName(state));
            if (ends) {
                end = numbers[state];
                result.markEnd(end);
            }
        }
        for (int state = 0; state < numbers.length; state++) {
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                int target = lts.target(edge);
                result.addTransition(numbers[state], lts.action(edge), target == Lts.ERROR ? target : numbers[target]);
            }
        }
        return result.build();
    }
}
