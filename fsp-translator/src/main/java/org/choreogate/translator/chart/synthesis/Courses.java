package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;

/** The automata of charts that pointcuts follow. Each method may throw {@code ChartException}. */
public final class Courses {
    private Courses() {}

    /** @param label the last state label, if no message that counts has come since; otherwise empty */
    private record Place(int node, String label) {}

    /** Every order in which the messages of a chart can happen. It must have no state label. */
    public static Lts runs(Chart chart, Charts charts, Alphabet alphabet, Limits limits) {
        return Unrolling.runsOf(
                List.of(new Element.Reference(chart.name(), chart.position())),
                charts,
                alphabet,
                chart.position(),
                limits);
    }

    /**
     * A party's lifeline in one conversation, with silent steps. A state's name is the label that the party is at, or
     * empty. Wherever it has one label, it can go on in the same ways.
     *
     * @param counts the messages that stay visible if they are the party's
     */
    public static Lts lifeline(
            String party, Charts charts, Alphabet alphabet, Predicate<Message> counts, Limits limits) {
        Flow flow = new Continuations(charts, alphabet, true, limits).flow;
        Map<String, List<Integer>> behind = new HashMap<>();
        for (int node = 0; node < flow.size(); node++) {
            for (Flow.Step step : flow.steps(node)) {
                Element.StateLabel label = step.label();
                if (label != null && label.party().equals(party)) {
                    behind.computeIfAbsent(label.state(), key -> new ArrayList<>())
                            .add(step.target());
                }
            }
        }
        Digraph<Place> places = Digraph.of(
                List.of(new Place(0, "")),
                (place, edge) -> {
                    for (Flow.Step step : flow.steps(place.node())) {
                        Element.StateLabel label = step.label();
                        Message message = step.action() == Lts.TAU
                                ? null
                                : alphabet.messages().get(step.action());
                        if (label != null && label.party().equals(party)) {
                            behind.getOrDefault(label.state(), List.of())
                                    .forEach(node -> edge.accept(new Place(node, label.state()), Lts.TAU));
                        } else if (message != null && message.involves(party) && counts.test(message)) {
                            edge.accept(new Place(step.target(), ""), step.action());
                        } else {
                            edge.accept(new Place(step.target(), place.label()), Lts.TAU);
                        }
                    }
                },
                limits);
        Lts.Builder lifeline = alphabet.builder(party);
        for (int state = 0; state < places.size(); state++) {
            lifeline.addState(places.node(state).label());
            if (flow.ends.get(places.node(state).node())) {
                lifeline.markEnd(state);
            }
            for (int edge = places.first(state); edge < places.first(state + 1); edge++) {
                lifeline.addTransition(state, places.label(edge), places.target(edge));
            }
        }
        return lifeline.build();
    }
}
