package org.choreogate.gate.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;

/** One graph for Graphviz, with a box for each conversation and in that a box for each machine. */
final class DotWriter {
    private final StringBuilder text = new StringBuilder();
    private int boxes;

    private DotWriter() {}

    static String write(List<Exhibit> exhibits) {
        DotWriter writer = new DotWriter();
        writer.text.append(
                """
                digraph model {
                  graph [fontname=Helvetica, labeljust=l];
                  node [fontname=Helvetica, fontsize=10, shape=box, style=rounded];
                  edge [fontname=Helvetica, fontsize=9];
                """);
        for (Exhibit exhibit : exhibits) {
            writer.open("  ", List.of(exhibit.title()));
            exhibit.parts().forEach(part -> writer.part(part, exhibit));
            writer.text.append("  }\n");
        }
        return writer.text + "}\n";
    }

    private void open(String indent, List<String> title) {
        text.append(indent + "subgraph cluster_" + ++boxes + " {\n" + indent + "  label=" + quote(title) + ";\n");
    }

    private void part(Exhibit.Part part, Exhibit exhibit) {
        Lts lts = part.lts();
        open("    ", List.of(lts.name(), part.comment()));
        text.append(part.isVariable() ? "      style=dashed;\n" : "");
        for (int state = 0; state < lts.states(); state++) {
            text.append("      " + node(state) + " [label="
                    + quote(List.of(part.stateName(state), part.comments().get(state)))
                    + (state == 0 ? ", peripheries=2" : "") + "];\n");
        }
        if (IntStream.range(0, lts.transitions()).anyMatch(edge -> lts.target(edge) == Lts.ERROR)) {
            text.append("      " + node(Lts.ERROR) + " [label=\"ERROR\", color=red];\n");
        }
        for (int state = 0; state < lts.states(); state++) {
            Map<Integer, List<String>> byTarget = new LinkedHashMap<>();
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                Exhibit.Label label = exhibit.steps().get(lts.alphabet().get(lts.action(edge)));
                if (label != null) {
                    String words = part.isVariable() ? "" : label.note().words();
                    byTarget.computeIfAbsent(lts.target(edge), target -> new ArrayList<>())
                            .add(label.text() + (words.isEmpty() ? "" : ": " + words));
                }
            }
            String source = node(state);
            byTarget.forEach((target, lines) ->
                    text.append("      " + source + " -> " + node(target) + " [label=" + quote(lines) + "];\n"));
        }
        text.append("    }\n");
    }

    private String node(int state) {
        return "m" + boxes + "_" + (state == Lts.ERROR ? "error" : state);
    }

    /** Graphviz reads backslashes and entities within a string, and limits its length, so each line is a string. */
    private static String quote(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.isEmpty())
                .map(line -> Words.line(line)
                        .replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("&", "&amp;"))
                .collect(Collectors.joining("\\n\" + \"", "\"", "\""));
    }
}
