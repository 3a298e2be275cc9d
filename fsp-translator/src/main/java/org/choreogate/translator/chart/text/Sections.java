package org.choreogate.translator.chart.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Element;

/** Collects the sections of a negative scenario, and checks that they make one. */
final class Sections {
    static final String FROM_START = "from start";
    static final String AFTER = "after";
    static final String NOT = "not";
    static final String UNTIL = "until";

    private static final List<String> ORDER = List.of(FROM_START, AFTER, NOT, UNTIL);

    private final Map<String, Chart.Section> sections = new LinkedHashMap<>();

    /** The section that a title opens, if it opens one. */
    static Optional<String> named(String title) {
        return Optional.of(title.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s_]++", " "))
                .filter(ORDER::contains);
    }

    boolean isEmpty() {
        return sections.isEmpty();
    }

    /** @param extension message names with commas between them */
    void add(String kind, List<Element> body, String extension, Position position) {
        if (sections.keySet().stream().anyMatch(known -> ORDER.indexOf(known) >= ORDER.indexOf(kind))
                || (sections.containsKey(FROM_START) && !kind.equals(NOT))) {
            throw new ChartException(
                    position,
                    "a negative scenario has 'from start' and 'not', or 'after', 'not' and 'until', in that order");
        }
        List<String> names = Stream.of(extension.replaceAll("[\\[\\]{}]", "").split(",", -1))
                .map(name -> ChartReader.name(name, position))
                .filter(name -> !name.isEmpty())
                .toList();
        if (!names.isEmpty() && (body.isEmpty() || kind.equals(FROM_START) || kind.equals(NOT))) {
            throw new ChartException(position, "only an 'after' or 'until' with messages has an alphabet to extend");
        }
        for (Element.StateLabel label : Element.all(body, Element.StateLabel.class)) {
            throw new ChartException(label.position(), "a state label in a negative scenario is not supported");
        }
        sections.put(kind, new Chart.Section(List.copyOf(body), names, position));
    }

    Chart.Negative toChart(String name, Position position) {
        Chart.Section not = sections.get(NOT);
        if (not == null) {
            throw new ChartException(position, "the negative scenario " + name + " has no 'not'");
        }
        if (not.body().size() != 1 || !(not.body().get(0) instanceof Element.Arrow proscribed)) {
            throw new ChartException(not.position(), "'not' must hold exactly one message");
        }
        Chart.Section start = sections.get(FROM_START);
        if (start != null) {
            return new Chart.FromStart(name, start.body(), proscribed, position);
        }
        Chart.Section none = new Chart.Section(List.of(), List.of(), position);
        return new Chart.AfterUntil(
                name, sections.getOrDefault(AFTER, none), proscribed, sections.getOrDefault(UNTIL, none), position);
    }
}
