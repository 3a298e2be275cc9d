package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;

/**
 * What LTSA does to a composite before it minimises it: a transition into a state that offers nothing but silent
 * steps is replaced by transitions to where those lead. Traces and deadlocks stay as they are.
 */
final class SilentChoices {
    private SilentChoices() {}

    static Lts bypass(Lts lts) {
        Lts shorter = once(lts);
        for (int before = lts.states(); shorter.states() != before; ) {
            before = shorter.states();
            shorter = once(shorter);
        }
        return shorter;
    }

    private static Lts once(Lts lts) {
        BitSet passed = new BitSet();
        for (int state = 1; state < lts.states(); state++) {
            boolean leaves = false;
            boolean silent = true;
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                leaves |= lts.target(edge) != state;
                silent &= lts.action(edge) == Lts.TAU;
            }
            passed.set(state, leaves && silent);
        }
        Lts.Builder result = new Lts.Builder(lts.name());
        lts.alphabet().forEach(result::action);
        List<Integer> reached = new ArrayList<>(List.of(0));
        Map<Integer, Integer> numbers = new HashMap<>(Map.of(0, 0, Lts.ERROR, Lts.ERROR));
        for (int source = 0; source < reached.size(); source++) {
            int state = reached.get(source);
            result.addState(lts.stateName(state));
            if (lts.isEnd(state)) {
                result.markEnd(source);
            }
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                int next = lts.target(edge);
                if (next == state && lts.action(edge) == Lts.TAU) {
                    continue;
                }
                boolean passes = next > 0 && passed.get(next) && !passed.get(state);
                for (int target : passes ? successors(lts, next) : List.of(next)) {
                    if (numbers.putIfAbsent(target, reached.size()) == null) {
                        reached.add(target);
                    }
                    result.addTransition(source, lts.action(edge), numbers.getOrDefault(target, Lts.ERROR));
                }
            }
        }
        return result.build();
    }

    private static List<Integer> successors(Lts lts, int state) {
        return IntStream.range(lts.first(state), lts.first(state + 1))
                .mapToObj(lts::target)
                .filter(target -> target != state)
                .toList();
    }
}
