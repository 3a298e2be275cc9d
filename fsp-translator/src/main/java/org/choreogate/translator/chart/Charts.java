package org.choreogate.translator.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Spelling;

/** Charts that belong together. Their names differ, and every reference leads to a positive chart and not back. */
public final class Charts {
    private final Map<String, Chart> byName = new LinkedHashMap<>();
    private final List<Skipped> skipped;
    private final Set<String> referenced = new HashSet<>();

    /** A diagram of another kind than charts. */
    public record Skipped(String what, Position position) {}

    /**
     * High-level charts of one name are joined into one.
     *
     * @throws ChartException if they do not fit together
     */
    public Charts(List<Chart> charts, List<Skipped> skipped) {
        this.skipped = List.copyOf(skipped);
        charts.forEach(chart -> byName.merge(chart.name(), chart, Charts::join));
        byName.replaceAll((name, chart) -> chart instanceof Chart.HighLevel graph ? resolve(graph) : chart);
        Map<String, Integer> heights = new HashMap<>();
        byName.values().forEach(chart -> follow(chart, new LinkedHashSet<>(), heights));
    }

    public List<Chart> all() {
        return List.copyOf(byName.values());
    }

    public <C extends Chart> List<C> all(Class<C> kind) {
        return byName.values().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public List<Chart> positives() {
        return byName.values().stream()
                .filter(chart -> !(chart instanceof Chart.Negative))
                .toList();
    }

    /** The positive charts that no other refers to. */
    public List<Chart> roots() {
        return positives().stream()
                .filter(chart -> !referenced.contains(chart.name()))
                .toList();
    }

    public List<Skipped> skipped() {
        return skipped;
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    public Chart get(Element.Reference reference) {
        Chart chart = byName.get(reference.chart());
        if (chart == null) {
            throw new ChartException(
                    reference.position(),
                    "no chart is named " + reference.chart() + Spelling.hint(reference.chart(), byName.keySet()));
        }
        return chart;
    }

    /** The same charts with other arrows and state labels, as when roles are bound to parties. */
    public Charts map(UnaryOperator<Element> change) {
        return new Charts(all().stream().map(chart -> chart.map(change)).toList(), skipped);
    }

    /** Without the patterns, which are the charts that have roles or refer to one that has. */
    public Charts scenarios() {
        Set<String> patterns = new HashSet<>();
        for (int size = -1; size < patterns.size(); ) {
            size = patterns.size();
            for (Chart chart : byName.values()) {
                if (chart.all(Element.Reference.class).stream()
                                .anyMatch(reference -> patterns.contains(reference.chart()))
                        || (!(chart instanceof Chart.Negative)
                                && chart.all(Element.Arrow.class).stream()
                                        .map(Element.Arrow::message)
                                        .flatMap(message -> Stream.of(message.from(), message.to(), message.name()))
                                        .anyMatch(Message::isRole))) {
                    patterns.add(chart.name());
                }
            }
        }
        return patterns.isEmpty()
                ? this
                : new Charts(
                        all().stream()
                                .filter(chart -> !patterns.contains(chart.name()))
                                .toList(),
                        skipped);
    }

    /** A positive chart, and then all that it refers to, without their state labels. */
    public Charts below(String name) {
        List<Chart> found = new ArrayList<>(List.of(Objects.requireNonNull(byName.get(name))));
        for (int i = 0; i < found.size(); i++) {
            found.get(i).all(Element.Reference.class).stream()
                    .map(this::get)
                    .filter(chart -> !found.contains(chart))
                    .forEach(found::add);
        }
        return new Charts(found, List.of())
                .map(element -> element instanceof Element.StateLabel
                        ? new Element.Choice(List.of(List.of()), element.position())
                        : element);
    }

    private static Chart join(Chart known, Chart other) {
        if (!(known instanceof Chart.HighLevel first && other instanceof Chart.HighLevel second)) {
            throw new ChartException(
                    other.position(), "there is already a chart named " + other.name() + ", at " + known.position());
        }
        Map<String, Chart.HighLevel.Node> nodes = new LinkedHashMap<>();
        Stream.concat(first.nodes().stream(), second.nodes().stream())
                .forEach(node -> nodes.merge(node.id(), node, (one, two) -> one.isDeclared() ? one : two));
        List<Chart.HighLevel.Edge> edges = Stream.concat(first.edges().stream(), second.edges().stream())
                .distinct()
                .toList();
        Position position = first.edges().size() < second.edges().size() ? second.position() : first.position();
        return new Chart.HighLevel(first.name(), List.copyOf(nodes.values()), edges, position);
    }

    private Chart resolve(Chart.HighLevel graph) {
        if (graph.edges().stream().noneMatch(edge -> edge.from().equals(Chart.HighLevel.BORDER))) {
            throw new ChartException(graph.position(), "the high-level chart " + graph.name() + " has no start");
        }
        return graph.among(byName.keySet());
    }

    /** Checks the references below a chart, and gives the length of their longest chain. */
    private int follow(Chart chart, Set<String> path, Map<String, Integer> heights) {
        Integer known = heights.get(chart.name());
        if (known != null) {
            return known;
        }
        path.add(chart.name());
        int height = 0;
        for (Element.Reference reference : chart.all(Element.Reference.class)) {
            Chart target = get(reference);
            if (target instanceof Chart.Negative) {
                throw new ChartException(reference.position(), target.name() + " is a negative scenario, not a step");
            }
            if (path.contains(target.name())) {
                throw new ChartException(
                        reference.position(),
                        target.name() + " refers to itself; use a loop or a high-level chart to repeat it");
            }
            referenced.add(target.name());
            height = Math.max(height, path.size() > Element.DEEPEST ? path.size() : follow(target, path, heights) + 1);
            if (height > Element.DEEPEST) {
                throw new ChartException(
                        reference.position(), "references nest more than " + Element.DEEPEST + " deep");
            }
        }
        path.remove(chart.name());
        heights.put(chart.name(), height);
        return height;
    }
}
