package org.choreogate.gate.fsp;

import java.util.List;
import java.util.Set;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;

/** A run into states that cannot be left, and the labels that can still happen there. */
record TerminalSet(List<String> run, Set<String> recurring) {
    /** The nearest first. {@code ERROR} is not one. */
    static List<TerminalSet> of(Lts lts, Limits limits) {
        Digraph<Integer> graph = Digraph.of(lts, limits);
        return graph.terminalSets().stream()
                .filter(set -> graph.node(set.get(0)) != Lts.ERROR)
                .map(set ->
                        new TerminalSet(graph.pathTo(set.get(0), lts.alphabet()), graph.labelsOf(set, lts.alphabet())))
                .toList();
    }
}
