package org.choreogate.translator.chart.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;

/** Reads the documents and high-level charts of ITU-T Z.120 text. */
final class Z120Reader {
    private static final Set<String> DECLARATIONS =
            Set.of("mscdocument", "endmscdocument", "inst", "msg", "language", "data", "text", "timer", "using");

    private final Z120Tokens tokens;
    private final Map<String, Chart.HighLevel.Node> nodes = new LinkedHashMap<>();
    private final Map<Chart.HighLevel.Edge, Position> edges = new LinkedHashMap<>();

    private Z120Reader(Z120Tokens tokens) {
        this.tokens = tokens;
    }

    static void read(String file, String text, Consumer<Chart> charts, Consumer<Charts.Skipped> skipped) {
        if (Pattern.compile("(?m)^[ \\t]*+msc\\s*+\\{").matcher(text).find()) {
            skipped.accept(new Charts.Skipped("in the language of mscgen, not in Z.120", new Position(file, 1, 1)));
            return;
        }
        Z120Tokens tokens = new Z120Tokens(file, text);
        while (tokens.hasNext()) {
            Position position = tokens.position();
            if (DECLARATIONS.contains(tokens.peek(0))) {
                tokens.skipStatement();
            } else if (tokens.accept("reference")) {
                tokens.name();
                tokens.accept(";");
            } else if (!tokens.accept("utilities")) {
                tokens.expect("msc");
                String name = tokens.name();
                tokens.end();
                while (DECLARATIONS.contains(tokens.peek(0)) && !tokens.peek(1).equals(":")) {
                    tokens.skipStatement();
                }
                boolean isHighLevel = Set.of("expr", "initial").contains(tokens.peek(0))
                        && !tokens.peek(1).equals(":");
                charts.accept(
                        isHighLevel
                                ? new Z120Reader(tokens).highLevel(name, position)
                                : Z120Events.parse(tokens, name, position));
                tokens.end();
            }
        }
    }

    private Chart highLevel(String name, Position position) {
        if (tokens.accept("initial")) {
            tokens.expect("connect");
        } else {
            tokens.expect("expr");
        }
        successors(Chart.HighLevel.BORDER);
        while (!tokens.accept("endmsc")) {
            if (tokens.accept("text")) {
                tokens.skipStatement();
            } else {
                node();
            }
        }
        edges.forEach((edge, at) -> {
            if (!nodes.containsKey(edge.to())) {
                throw new ChartException(at, "no node has the label " + edge.to());
            }
        });
        return new Chart.HighLevel(name, List.copyOf(nodes.values()), List.copyOf(edges.keySet()), position);
    }

    private void node() {
        Position position = tokens.position();
        String id = tokens.name();
        tokens.expect(":");
        List<Element> body = List.of();
        if (tokens.accept("end") || tokens.accept("final")) {
            tokens.end();
        } else {
            if (tokens.accept("condition")) {
                tokens.names();
            } else if (!tokens.accept("connect") && !tokens.peek(0).equals("seq")) {
                tokens.accept("reference");
                body = Z120References.operand(tokens, 0);
            }
            if (!tokens.accept("seq")) {
                tokens.accept("connect");
            }
            successors(id);
        }
        if (nodes.put(id, new Chart.HighLevel.Node(id, body, true)) != null) {
            throw new ChartException(position, "two nodes have the label " + id);
        }
    }

    private void successors(String from) {
        boolean isBracketed = tokens.accept("(");
        do {
            Position position = tokens.position();
            edges.putIfAbsent(new Chart.HighLevel.Edge(from, tokens.name()), position);
        } while (tokens.accept("alt") || tokens.accept(","));
        if (isBracketed) {
            tokens.expect(")");
        }
        tokens.end();
    }
}
