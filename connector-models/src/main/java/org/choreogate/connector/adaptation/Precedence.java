package org.choreogate.connector.adaptation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The order of adaptations. Those before and around an operation come ahead of those after it. Within each of the two
 * groups only {@code precedes} orders them, also through others.
 */
public final class Precedence {
    private final Map<String, Set<String>> later = new HashMap<>();

    /** The names must be distinct. */
    public Precedence(List<Adaptation> adaptations) {
        Map<String, List<String>> stated = new HashMap<>();
        adaptations.forEach(adaptation -> stated.put(adaptation.name(), adaptation.precedes()));
        stated.forEach((name, next) -> {
            List<String> work = new ArrayList<>(next);
            Set<String> reached = new HashSet<>(next);
            for (int i = 0; i < work.size(); i++) {
                stated.getOrDefault(work.get(i), List.of()).stream()
                        .filter(reached::add)
                        .forEach(work::add);
            }
            later.put(name, reached);
        });
    }

    /** An adaptation that precedes itself lies on a cycle. */
    public boolean precedes(Adaptation first, Adaptation second) {
        return later(first).contains(second.name());
    }

    /** Whether it is left to chance which of two that share a join point runs first. */
    public boolean isOpen(Adaptation one, Adaptation other) {
        return one.isAfter() == other.isAfter() && !precedes(one, other) && !precedes(other, one);
    }

    /** An order that keeps all that is stated, if that has no cycle. One that precedes another has more behind it. */
    public Comparator<Adaptation> order() {
        return Comparator.comparing(Adaptation::isAfter)
                .thenComparingInt(adaptation -> -later(adaptation).size())
                .thenComparing(Adaptation::name);
    }

    private Set<String> later(Adaptation adaptation) {
        return later.getOrDefault(adaptation.name(), Set.of());
    }
}
