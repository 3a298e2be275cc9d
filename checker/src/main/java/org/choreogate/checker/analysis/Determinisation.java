package org.choreogate.checker.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.choreogate.checker.lts.Lts;

/** FSP's {@code deterministic}: the smallest system with the same traces and neither {@code tau} nor a choice. */
public final class Determinisation {
    private Determinisation() {}

    /**
     * A trace that can lead to {@code ERROR} does so in the result, and one that can lead to an end is an end.
     *
     * @throws LimitReached if a limit stops it
     */
    public static Lts of(Lts lts, Limits limits) {
        Lts.Builder result = new Lts.Builder(lts.name());
        lts.alphabet().forEach(result::action);
        List<Set<Integer>> subsets = new ArrayList<>(List.of(Closure.of(lts, Set.of(0))));
        Map<Set<Integer>, Integer> numbers = new HashMap<>(Map.of(subsets.get(0), 0));
        for (int source = 0; source < subsets.size(); source++) {
            limits.tick(1);
            if (subsets.size() > limits.states()) {
                throw new LimitReached(Limit.STATES);
            }
            result.addState("");
            if (subsets.get(source).contains(Lts.ERROR)) {
                result.addTransition(source, Lts.TAU, Lts.ERROR);
                continue;
            }
            Map<Integer, Set<Integer>> targets = new TreeMap<>();
            for (int state : subsets.get(source)) {
                if (lts.isEnd(state)) {
                    result.markEnd(source);
                }
                for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                    if (lts.action(edge) != Lts.TAU) {
                        targets.computeIfAbsent(lts.action(edge), action -> new HashSet<>())
                                .add(lts.target(edge));
                    }
                }
            }
            for (Map.Entry<Integer, Set<Integer>> entry : targets.entrySet()) {
                Set<Integer> subset = Closure.of(lts, entry.getValue());
                int target = subset.contains(Lts.ERROR)
                        ? Lts.ERROR
                        : numbers.computeIfAbsent(subset, key -> {
                            subsets.add(subset);
                            return subsets.size() - 1;
                        });
                result.addTransition(source, entry.getKey(), target);
            }
        }
        return Minimisation.of(result.build(), limits);
    }
}
