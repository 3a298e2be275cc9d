package org.choreogate.translator.chart.synthesis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;

/**
 * How a basic chart begins.
 *
 * @param labels for each party that has one, the state label before all else on its lifeline
 * @param parties those that send or take a message in it
 */
record Openings(Map<String, String> labels, Set<String> parties) {
    private static final Set<String> INITIAL_NAMES = Set.of("init", "initial", "start", "idle");

    static Openings of(Chart chart, Charts charts) {
        Map<String, String> labels = new LinkedHashMap<>();
        Set<String> parties = new LinkedHashSet<>();
        for (Element element : chart.bodies().get(0)) {
            if (element instanceof Element.StateLabel label && !parties.contains(label.party())) {
                labels.putIfAbsent(label.party(), label.state());
            }
            addParties(List.of(element), charts, parties, new HashSet<>());
        }
        return new Openings(labels, parties);
    }

    private static void addParties(List<Element> body, Charts charts, Set<String> parties, Set<String> seen) {
        for (Element.Arrow arrow : Element.all(body, Element.Arrow.class)) {
            parties.addAll(List.of(arrow.message().from(), arrow.message().to()));
        }
        for (Element.Reference reference : Element.all(body, Element.Reference.class)) {
            if (seen.add(reference.chart())) {
                charts.get(reference).bodies().forEach(inner -> addParties(inner, charts, parties, seen));
            }
        }
    }

    boolean isComplete() {
        return !labels.isEmpty() && labels.keySet().containsAll(parties);
    }

    /**
     * The charts with which a run may begin: the high-level ones, or else those that need no other to come first. A
     * party starts at the opening labels that no chart leads to. If all are led to, it starts at the one with a usual
     * name for that, or at the first.
     *
     * @param isDeployed whether a chart without labels is a conversation of its own, also beside a high-level one
     */
    static List<Chart> initial(Charts charts, boolean isDeployed) {
        List<Chart> roots = charts.roots();
        if (roots.stream().anyMatch(Chart.HighLevel.class::isInstance)) {
            return roots.stream()
                    .filter(root -> root instanceof Chart.HighLevel
                            || (isDeployed && of(root, charts).labels().isEmpty()))
                    .toList();
        }
        Map<String, Set<String>> opening = new HashMap<>();
        Set<List<String>> ledTo = new HashSet<>();
        for (Chart root : roots) {
            Map<String, String> own = new HashMap<>(of(root, charts).labels());
            own.forEach((party, state) ->
                    opening.computeIfAbsent(party, key -> new LinkedHashSet<>()).add(state));
            root.all(Element.StateLabel.class).stream()
                    .filter(label -> !label.state().equals(own.get(label.party())))
                    .forEach(label -> ledTo.add(List.of(label.party(), label.state())));
        }
        opening.forEach((party, states) -> {
            String first = states.stream()
                    .filter(state -> INITIAL_NAMES.contains(state.toLowerCase(Locale.ROOT)))
                    .findFirst()
                    .orElse(states.iterator().next());
            states.removeIf(state -> ledTo.contains(List.of(party, state)));
            if (states.isEmpty()) {
                states.add(first);
            }
        });
        List<Chart> initial = roots.stream()
                .filter(root -> of(root, charts).labels().entrySet().stream()
                        .allMatch(label ->
                                opening.getOrDefault(label.getKey(), Set.of()).contains(label.getValue())))
                .toList();
        return initial.isEmpty() ? roots.stream().limit(1).toList() : initial;
    }
}
