package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Element;
import org.jspecify.annotations.Nullable;

/**
 * Charts as a graph whose paths from node 0 list the messages of each run in one order. The other orders are those in
 * which neighbours without a common party have changed places.
 */
final class Flow {
    static final int MOST_NODES = 200_000;

    /** @param label null for a message or a silent step, which is {@link Lts#TAU} */
    record Step(int action, Element.@Nullable StateLabel label, int target) {}

    final Alphabet alphabet;
    final BitSet ends = new BitSet();
    /** The node at which each state of a high-level chart is entered. */
    final Map<Scenarios.Hook, Integer> hooks = new LinkedHashMap<>();

    private final List<List<Step>> steps = new ArrayList<>();

    Flow(Alphabet alphabet) {
        this.alphabet = alphabet;
    }

    int size() {
        return steps.size();
    }

    List<Step> steps(int node) {
        return steps.get(node);
    }

    int node() {
        steps.add(new ArrayList<>(1));
        return steps.size() - 1;
    }

    void add(int from, Step step) {
        steps.get(from).add(step);
    }

    void link(int from, int to) {
        add(from, new Step(Lts.TAU, null, to));
    }

    /** The smallest deterministic automaton of the paths. */
    Lts paths(Limits limits) {
        Lts.Builder paths = alphabet.builder("paths");
        for (int node = 0; node < size(); node++) {
            paths.addState("");
            for (Step step : steps(node)) {
                paths.addTransition(node, step.action(), step.target());
            }
        }
        ends.stream().forEach(paths::markEnd);
        return Determinisation.of(paths.build(), limits);
    }

    /** The nodes that paths from node 0 reach, with the steps' actions as labels. */
    Digraph<Integer> reachable(Limits limits) {
        return Digraph.of(
                List.of(0),
                (node, edge) -> steps(node).forEach(step -> edge.accept(step.target(), step.action())),
                limits);
    }
}
