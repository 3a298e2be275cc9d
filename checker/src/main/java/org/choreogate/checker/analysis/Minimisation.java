package org.choreogate.checker.analysis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;

/** FSP's {@code minimal}: the quotient by weak bisimulation, without silent self-loops, as LTSA makes it. */
public final class Minimisation {
    private Minimisation() {}

    /** @throws LimitReached if a limit stops it */
    public static Lts of(Lts lts, Limits limits) {
        int[] block = new int[lts.states()];
        List<Set<Integer>> closures = IntStream.range(0, block.length)
                .mapToObj(state -> Closure.of(lts, Set.of(state)))
                .toList();
        for (int count = 1, before = 0; count != before; ) {
            limits.tick(0);
            int[] old = block.clone();
            Map<List<Object>, Integer> numbers = new HashMap<>();
            for (int state = 0; state < block.length; state++) {
                Set<List<Integer>> moves = new HashSet<>();
                for (int from : closures.get(state)) {
                    moves.add(List.of(Lts.TAU, from < 0 ? from : old[from]));
                    if (from < 0) {
                        continue;
                    }
                    if (lts.isEnd(from)) {
                        moves.add(List.of());
                    }
                    for (int edge = lts.first(from); edge < lts.first(from + 1); edge++) {
                        for (int to : lts.target(edge) < 0 ? Set.of(Lts.ERROR) : closures.get(lts.target(edge))) {
                            moves.add(List.of(lts.action(edge), to < 0 ? to : old[to]));
                        }
                    }
                }
                block[state] = numbers.computeIfAbsent(List.of(old[state], moves), key -> numbers.size());
            }
            before = count;
            count = numbers.size();
        }
        Lts.Builder result = new Lts.Builder(lts.name());
        lts.alphabet().forEach(result::action);
        for (int state = 0, count = 0; state < block.length; state++) {
            if (block[state] == count) {
                count = result.addState(lts.stateName(state)) + 1;
            }
            if (lts.isEnd(state)) {
                result.markEnd(block[state]);
            }
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                int target = lts.target(edge) < 0 ? Lts.ERROR : block[lts.target(edge)];
                if (lts.action(edge) != Lts.TAU || target != block[state]) {
                    result.addTransition(block[state], lts.action(edge), target);
                }
            }
        }
        return result.build();
    }
}
