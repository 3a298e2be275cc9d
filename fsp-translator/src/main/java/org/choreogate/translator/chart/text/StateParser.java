package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Element;

/** Reads a PlantUML state diagram as a high-level chart. */
final class StateParser {
    private static final String NODE = "(\\[\\*\\]|" + Line.NAME + ")";
    private static final String SHAFT =
            "-++(?:\\[[^\\]]*+\\])?+(?:(?:left|right|up|down|le|ri|do|[lrud])(?=[-\\[]))?+(?:\\[[^\\]]*+\\])?+-*+";
    static final Pattern EDGE =
            Line.pattern(NODE + "\\s*+(?:" + SHAFT + "(>)|<" + SHAFT + ")\\s*+" + NODE + "\\s*+(?::.*)?+");
    private static final Pattern STATE = Line.pattern("state\\s++(" + Line.NAME + ")(?:\\s++as\\s++(" + Line.NAME
            + "))?+\\s*+(?:<<(\\w++)>>)?+\\s*+(?:#[^\\s{]++\\s*+)*+(?::.*)?+");
    private static final Pattern DESCRIPTION = Line.pattern("(?:" + Line.NAME + ")\\s*+:.*");

    private final Map<String, Chart.HighLevel.Node> nodes = new LinkedHashMap<>();
    private final List<Chart.HighLevel.Edge> edges = new ArrayList<>();

    private StateParser() {}

    /** Whether only a state diagram has such a line. */
    static boolean isTelling(Line line) {
        return line.match(EDGE)
                .map(edge -> edge.group(1).startsWith("[") || edge.group(3).startsWith("["))
                .orElse(line.keyword().equals("state") && !ArrowParser.isArrow(line));
    }

    static Chart parse(String name, List<Line> statements, Position position) {
        StateParser parser = new StateParser();
        for (Line line : statements) {
            if (line.matches(EDGE)) {
                parser.edge(line.match(EDGE).orElseThrow(), line);
            } else if (line.matches(STATE)) {
                parser.state(line.match(STATE).orElseThrow(), line);
            } else if (!line.matches(DESCRIPTION)) {
                throw line.unsupported("a high-level chart");
            }
        }
        return new Chart.HighLevel(name, List.copyOf(parser.nodes.values()), List.copyOf(parser.edges), position);
    }

    private void edge(Matcher edge, Line line) {
        String left = node(edge.group(1), line);
        String right = node(edge.group(3), line);
        edges.add(
                edge.group(2) == null ? new Chart.HighLevel.Edge(right, left) : new Chart.HighLevel.Edge(left, right));
    }

    private String node(String written, Line line) {
        String id = line.name(written);
        if (!id.equals(Chart.HighLevel.BORDER)) {
            nodes.putIfAbsent(
                    id, new Chart.HighLevel.Node(id, List.of(new Element.Reference(id, line.position())), false));
        }
        return id;
    }

    private void state(Matcher state, Line line) {
        String first = state.group(1);
        String second = Objects.requireNonNullElse(state.group(2), first);
        boolean isSecondShown = second.startsWith("\"") && !first.startsWith("\"");
        String id = line.name(isSecondShown ? first : second);
        List<Element> body = List.of();
        switch (Objects.requireNonNullElse(state.group(3), "").toLowerCase(Locale.ROOT)) {
            case "choice" -> {}
            case "start" -> edges.add(new Chart.HighLevel.Edge(Chart.HighLevel.BORDER, id));
            case "end" -> edges.add(new Chart.HighLevel.Edge(id, Chart.HighLevel.BORDER));
            case "fork", "join", "history", "entrypoint", "exitpoint" -> throw line.unsupported("a high-level chart");
            default ->
                body = List.of(new Element.Reference(line.name(isSecondShown ? second : first), line.position()));
        }
        nodes.put(id, new Chart.HighLevel.Node(id, body, true));
    }
}
