package org.choreogate.gate.simulation.run;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.SourceMap;

/** The message transitions of a deployment: which are covered, and why the others are not. */
public final class Coverage {
    private static final String UNREACHABLE = "no run reaches it";

    private final Set<Transition> all = new LinkedHashSet<>();
    private final Set<Transition> covered = new HashSet<>();
    private final Map<Transition, String> reasons = new HashMap<>();

    /** Also those that the translation has found to be dead. */
    void addTransitionsOf(Stage stage) {
        SourceMap map = stage.conversation.map();
        map.publicNames().keySet().stream()
                .flatMap(label -> Move.only(map.details(label), Detail.Handled.class))
                .flatMap(step -> Transition.of(step).stream())
                .forEach(all::add);
    }

    /** The same transitions, of which none is covered yet. The reason is for those that are covered here. */
    public Coverage anew(Predicate<Transition> counts, String reason) {
        Coverage other = new Coverage();
        all.stream().filter(counts).forEach(other.all::add);
        other.reasons.putAll(reasons);
        covered.forEach(transition -> other.explain(transition, reason));
        return other;
    }

    public boolean lacks(Transition transition) {
        return !covered.contains(transition);
    }

    public void cover(Transition transition) {
        covered.add(transition);
    }

    /** Takes back what a run covers in the model and not on the wire. */
    public void uncover(Transition transition, String reason) {
        covered.remove(transition);
        explain(transition, reason);
    }

    void explain(Transition transition, String reason) {
        reasons.put(transition, reason);
    }

    public int covered() {
        return (int) all.stream().filter(covered::contains).count();
    }

    /** Each transition that is not covered, with the reason, by file and line. */
    public Map<Transition, String> gaps() {
        Map<Transition, String> gaps = new LinkedHashMap<>();
        all.stream()
                .filter(transition -> lacks(transition) && (!transition.isImplied() || reasons.containsKey(transition)))
                .sorted(Comparator.comparing(
                                (Transition transition) -> transition.position().file())
                        .thenComparingInt(transition -> transition.position().line()))
                .forEach(transition -> gaps.put(transition, reasons.getOrDefault(transition, UNREACHABLE)));
        return gaps;
    }
}
