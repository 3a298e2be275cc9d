package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;

/** Joins charts by their state labels: where all the parties of a chart are in its opening states, it may follow. */
final class Continuations {
    final Flow flow;
    /** The charts that no run gets to. */
    final List<Chart> unused;

    /** @param states the label of each party that has done nothing since it passed one */
    private record Place(int node, Map<String, String> states) {}

    /** @param isDeployed whether a run is one conversation, so that no label leads back to the beginning of all */
    Continuations(Charts charts, Alphabet alphabet, boolean isDeployed, Limits limits) {
        Unrolling unrolled = new Unrolling(charts, alphabet, limits);
        List<Chart> initial = Openings.initial(charts, isDeployed);
        List<Integer> seeds = new ArrayList<>(List.of(0));
        for (Chart root : charts.roots()) {
            int first = 0;
            if (!initial.contains(root)) {
                first = unrolled.flow.node();
                Map<String, String> labels = Openings.of(root, charts).labels();
                if (!labels.isEmpty()) {
                    seeds.add(first);
                    unrolled.joints.add(new Unrolling.Joint(first, labels, false));
                }
            }
            unrolled.flow.ends.set(unrolled.chart(root, first, true));
        }
        Set<Map<String, String>> beginnings = new HashSet<>();
        if (isDeployed) {
            initial.stream()
                    .filter(Chart.Basic.class::isInstance)
                    .forEach(chart -> beginnings.add(Openings.of(chart, charts).labels()));
        }
        List<Unrolling.Joint> entries = unrolled.joints.stream()
                .filter(joint -> !joint.labels().isEmpty() && !beginnings.contains(joint.labels()))
                .toList();
        List<Integer> origins = new ArrayList<>();
        flow = join(unrolled, entries, seeds, origins, limits);
        Digraph<Integer> reachable = flow.reachable(limits);
        Set<String> reached = new HashSet<>();
        for (int i = 0; i < reachable.size(); i++) {
            reached.add(unrolled.copies.getOrDefault(origins.get(reachable.node(i)), ""));
        }
        unused = charts.positives().stream()
                .filter(chart -> unrolled.copies.containsValue(chart.name()) && !reached.contains(chart.name()))
                .toList();
    }

    /** @param origins gets the unrolled node for each node of the result */
    private static Flow join(
            Unrolling unrolled,
            List<Unrolling.Joint> entries,
            List<Integer> seeds,
            List<Integer> origins,
            Limits limits) {
        Flow plain = unrolled.flow;
        BitSet exits = new BitSet();
        unrolled.joints.stream().filter(Unrolling.Joint::isExit).forEach(joint -> exits.set(joint.node()));
        Digraph<Place> places = Digraph.of(
                seeds.stream().map(seed -> new Place(seed, Map.of())).toList(),
                (place, edge) -> {
                    List<Flow.Step> steps = plain.steps(place.node());
                    for (int i = 0; i < steps.size(); i++) {
                        edge.accept(
                                entries.isEmpty()
                                        ? new Place(steps.get(i).target(), Map.of())
                                        : after(place, steps.get(i), plain.alphabet),
                                i);
                    }
                    for (Unrolling.Joint entry : exits.get(place.node()) ? entries : List.<Unrolling.Joint>of()) {
                        if (place.states().entrySet().containsAll(entry.labels().entrySet())) {
                            edge.accept(new Place(entry.node(), place.states()), -1);
                        }
                    }
                },
                limits);
        Flow joined = new Flow(plain.alphabet);
        Map<Integer, Integer> firstCopies = new HashMap<>();
        for (int node = 0; node < places.size(); node++) {
            int origin = places.node(node).node();
            origins.add(origin);
            firstCopies.putIfAbsent(origin, joined.node());
            joined.ends.set(node, plain.ends.get(origin));
            for (int edge = places.first(node); edge < places.first(node + 1); edge++) {
                if (places.label(edge) < 0) {
                    joined.link(node, places.target(edge));
                } else {
                    Flow.Step step = plain.steps(origin).get(places.label(edge));
                    joined.add(node, new Flow.Step(step.action(), step.label(), places.target(edge)));
                }
            }
        }
        plain.hooks.forEach((hook, node) ->
                Optional.ofNullable(firstCopies.get(node)).ifPresent(copy -> joined.hooks.put(hook, copy)));
        return joined;
    }

    private static Place after(Place place, Flow.Step step, Alphabet alphabet) {
        Map<String, String> states = new HashMap<>(place.states());
        Element.StateLabel label = step.label();
        if (label != null) {
            states.put(label.party(), label.state());
        } else if (step.action() != Lts.TAU) {
            states.keySet().removeIf(alphabet.messages().get(step.action())::involves);
        }
        return new Place(step.target(), states);
    }
}
