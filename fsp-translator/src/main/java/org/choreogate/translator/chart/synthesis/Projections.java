package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Element;

/** What one party does, knowing nothing but its own messages. */
final class Projections {
    private Projections() {}

    /**
     * The smallest deterministic automaton of a lifeline. Equal state labels are one state. A party that is at a label
     * from which it can go on has not ended, even if its chart has: it idles.
     */
    static Lts of(Flow flow, String party, Limits limits) {
        return of(flow, party, label -> Optional.empty(), limits);
    }

    /** @param shown gives a state label an action, which the automaton offers wherever the party may be at that label */
    static Lts of(Flow flow, String party, Function<String, Optional<String>> shown, Limits limits) {
        int size = flow.size();
        Lts.Builder lifeline = flow.alphabet.builder(party);
        // State n is node n, and state size + n is that node while the party idles.
        IntStream.range(0, 2 * size).forEach(state -> lifeline.addState(""));
        flow.ends.stream().forEach(lifeline::markEnd);
        Set<String> continued = continued(flow, party, limits);
        Map<String, Integer> labels = new HashMap<>();
        for (int node = 0; node < size; node++) {
            for (Flow.Step step : flow.steps(node)) {
                Element.StateLabel label = step.label();
                for (int layer : List.of(0, size)) {
                    if (isOwn(flow, step, party)) {
                        lifeline.addTransition(layer + node, step.action(), step.target());
                    } else if (label != null && label.party().equals(party)) {
                        int state = labels.computeIfAbsent(label.state(), lifeline::addState);
                        lifeline.addTransition(layer + node, Lts.TAU, state);
                        lifeline.addTransition(
                                state, Lts.TAU, (continued.contains(label.state()) ? size : 0) + step.target());
                    } else {
                        lifeline.addTransition(layer + node, Lts.TAU, layer + step.target());
                    }
                }
            }
        }
        new TreeMap<>(labels).forEach((label, state) -> shown.apply(label)
                .ifPresent(action -> lifeline.addTransition(state, lifeline.action(action), state)));
        return Determinisation.of(lifeline.build(), limits);
    }

    /** The same for a party that takes part once, and so ends where its lifeline does. */
    static Lts once(Lts paths, Alphabet alphabet, String party, Limits limits) {
        Digraph<Integer> own = Digraph.of(
                List.of(0),
                (state, edge) -> Automata.forEachEdge(
                        paths,
                        state,
                        (target, action) -> edge.accept(
                                target, alphabet.messages().get(action).involves(party) ? action : Lts.TAU)),
                limits);
        return Determinisation.of(Automata.of(alphabet.builder(party), own, paths::isEnd), limits);
    }

    private static boolean isOwn(Flow flow, Flow.Step step, String party) {
        return step.action() != Lts.TAU
                && flow.alphabet.messages().get(step.action()).involves(party);
    }

    /** The party's labels after which it has a message somewhere. */
    private static Set<String> continued(Flow flow, String party, Limits limits) {
        List<Integer> nodes = IntStream.range(0, flow.size()).boxed().toList();
        List<Flow.Step> labelled = new ArrayList<>();
        BitSet active = new BitSet();
        for (int node : nodes) {
            for (Flow.Step step : flow.steps(node)) {
                active.set(node, active.get(node) || isOwn(flow, step, party));
                if (step.label() != null && step.label().party().equals(party)) {
                    labelled.add(step);
                }
            }
        }
        if (labelled.isEmpty()) {
            return Set.of();
        }
        BitSet all = new BitSet();
        all.set(0, flow.size());
        BitSet leading = Digraph.of(
                        nodes, (node, edge) -> flow.steps(node).forEach(step -> edge.accept(step.target(), 0)), limits)
                .reaching(active, all);
        return labelled.stream()
                .filter(step -> leading.get(step.target()))
                .map(step -> Objects.requireNonNull(step.label()).state())
                .collect(Collectors.toSet());
    }
}
