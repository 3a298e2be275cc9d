package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;

/**
 * Keeps charts of one name apart where they lie in different {@link Projects}. A name holds in its project and in all
 * those inside it. Namesakes that are copies, down to the charts that they refer to, are one chart; the others are
 * named after their projects, as in {@code Order of shop}.
 */
final class Namesakes {
    record Placed(String project, Chart chart) {}

    /** A name, and the outermost project in which it holds. */
    private record Key(String project, String name) {}

    private record Content(Set<Chart> charts, List<Key> targets) {}

    /** By name and project. Several are the parts of a high-level chart, or a clash that {@link Charts} reports. */
    private final Map<String, Map<String, List<Placed>>> definitions = new LinkedHashMap<>();

    private final Map<Key, Key> originals = new HashMap<>();
    private final Map<Content, Key> byContent = new HashMap<>();
    private final Map<Key, String> names = new HashMap<>();

    private final List<Placed> charts;

    Namesakes(List<Placed> written, Projects projects) {
        Set<String> known =
                written.stream().map(placed -> placed.chart().name()).collect(Collectors.toSet());
        charts = written.stream()
                .map(placed -> placed.chart() instanceof Chart.HighLevel graph
                        ? new Placed(placed.project(), graph.among(known))
                        : placed)
                .toList();
        charts.stream().sorted(Comparator.comparing(Placed::project)).forEach(this::define);
        name(projects);
    }

    /** The charts in their order, each once, with names and references that need no project. */
    List<Chart> apart() {
        Set<List<Object>> seen = new HashSet<>();
        List<Chart> apart = new ArrayList<>();
        for (Placed placed : charts) {
            Key key = original(around(placed.project(), placed.chart().name()).orElseThrow());
            if (seen.add(List.of(key, placed.chart()))) {
                apart.add(renamed(placed, key));
            }
        }
        return apart;
    }

    /** The new name of the chart that a reference in this project means. */
    String nameFor(String project, Element.Reference reference) {
        return target(project, reference).map(names::get).orElse(reference.chart());
    }

    /** Outer projects come first. */
    private void define(Placed placed) {
        String name = placed.chart().name();
        String project = around(placed.project(), name).map(Key::project).orElse(placed.project());
        definitions
                .computeIfAbsent(name, key -> new LinkedHashMap<>())
                .computeIfAbsent(project, key -> new ArrayList<>())
                .add(placed);
    }

    private Map<String, List<Placed>> byProject(String name) {
        return definitions.getOrDefault(name, Map.of());
    }

    private Optional<Key> around(String project, String name) {
        return Projects.around(project).stream()
                .filter(byProject(name)::containsKey)
                .findFirst()
                .map(folder -> new Key(folder, name));
    }

    /** The different charts of a name in and below a folder. */
    private List<Key> below(String folder, String name) {
        return byProject(name).keySet().stream()
                .filter(project -> project.startsWith(folder))
                .map(project -> original(new Key(project, name)))
                .distinct()
                .toList();
    }

    /** The chart that holds in the project or else the nearest of that name; empty if there is none anywhere. */
    private Optional<Key> target(String project, Element.Reference reference) {
        Optional<Key> own = around(project, reference.chart());
        if (own.isPresent()) {
            return own.map(this::original);
        }
        List<String> folders = Projects.around(project);
        List<Key> nearest = List.of();
        for (int level = folders.size() - 1; level >= 0 && nearest.isEmpty(); level--) {
            nearest = below(folders.get(level), reference.chart());
        }
        if (nearest.size() > 1) {
            throw new ChartException(
                    reference.position(),
                    reference.chart() + " may be the chart at "
                            + parts(nearest.get(0)).get(0).chart().position() + " or that at "
                            + parts(nearest.get(1)).get(0).chart().position() + "; rename the one that is meant");
        }
        return nearest.stream().findFirst();
    }

    private List<Placed> parts(Key key) {
        return byProject(key.name()).getOrDefault(key.project(), List.of());
    }

    /** The first of the copies. A chart is its own while its references are followed, so that a cycle ends. */
    private Key original(Key key) {
        if (originals.putIfAbsent(key, key) == null && byProject(key.name()).size() > 1) {
            Content content = new Content(new HashSet<>(), new ArrayList<>());
            for (Placed part : parts(key)) {
                content.charts().add(part.chart());
                part.chart().all(Element.Reference.class).forEach(reference -> target(part.project(), reference)
                        .ifPresent(content.targets()::add));
            }
            originals.put(key, byContent.computeIfAbsent(content, same -> key));
        }
        return originals.getOrDefault(key, key);
    }

    private void name(Projects projects) {
        Set<String> taken = new HashSet<>(definitions.keySet());
        for (String written : definitions.keySet()) {
            List<Key> different = below("", written);
            for (Key key : different.size() > 1 ? different : List.<Key>of()) {
                String stem = written + " of " + projects.name(key.project());
                String name = stem;
                for (int number = 2; !taken.add(name); number++) {
                    name = stem + " " + number;
                }
                names.put(key, name);
            }
        }
    }

    private Chart renamed(Placed placed, Key key) {
        return placed.chart()
                .named(names.getOrDefault(key, key.name()))
                .map(element -> element instanceof Element.Reference reference
                        ? new Element.Reference(nameFor(placed.project(), reference), reference.position())
                        : element);
    }
}
