package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.gate.report.Excerpt.Gap;
import org.choreogate.gate.report.Excerpt.Row;
import org.choreogate.gate.report.Excerpt.Shown;
import org.choreogate.gate.result.Step;

/** Draws a trace in ASCII: with lifelines where they fit a terminal, and otherwise as a numbered list. */
final class SequenceDiagram {
    private static final int MAX_WIDTH = 100;

    /** An arrow's two lifelines, its head, a dash on each side and the spaces round its label. */
    private static final int ARROW_ROOM = 8;

    private final List<String> lifelines;
    private final int[] columns;

    private SequenceDiagram(List<Step> steps) {
        lifelines = Excerpt.lifelines(steps);
        columns = new int[lifelines.size()];
        columns[0] = name(0).length() / 2;
        for (int right = 1; right < columns.length; right++) {
            columns[right] =
                    columns[right - 1] + (name(right - 1).length() + name(right).length()) / 2 + 3;
            for (Step step : steps) {
                int from = lifelines.indexOf(step.from());
                int to = lifelines.indexOf(step.to());
                if (Math.max(from, to) == right && from != to) {
                    int needed = columns[Math.min(from, to)] + label(step).length() + ARROW_ROOM;
                    columns[right] = Math.max(columns[right], needed);
                }
            }
        }
    }

    /** @param parties those whom the finding concerns; a long trace is cut down to their messages */
    static List<String> draw(List<Step> trace, List<String> parties) {
        List<Row> rows = Excerpt.of(trace, parties);
        List<Step> steps = new ArrayList<>();
        boolean drawable = true;
        for (Row row : rows) {
            if (row instanceof Shown shown) {
                steps.add(shown.step());
                drawable &= !shown.step().from().equals(shown.step().to());
            }
        }
        if (drawable && !steps.isEmpty()) {
            SequenceDiagram diagram = new SequenceDiagram(steps);
            if (diagram.header().length() <= MAX_WIDTH) {
                return diagram.lines(rows);
            }
        }
        return list(rows, trace.size());
    }

    private static List<String> list(List<Row> rows, int total) {
        List<String> lines = new ArrayList<>();
        for (Row row : rows) {
            if (row instanceof Shown shown) {
                Step step = shown.step();
                String number = Integer.toString(shown.number());
                String ends = step.kind() == Step.Kind.ACTION ? "" : step.from() + " -> " + step.to() + ": ";
                lines.add(" ".repeat(Integer.toString(total).length() - number.length()) + number + ". "
                        + PlainText.of(ends) + label(step));
            } else {
                lines.add(omitted((Gap) row));
            }
        }
        return lines;
    }

    private List<String> lines(List<Row> rows) {
        List<String> lines = new ArrayList<>(List.of(header()));
        for (Row row : rows) {
            lines.add(row instanceof Shown shown ? arrow(shown.step()) : across(':') + "  " + omitted((Gap) row));
        }
        return lines;
    }

    private String header() {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < columns.length; i++) {
            line.append(" ".repeat(columns[i] - name(i).length() / 2 - line.length()))
                    .append(name(i));
        }
        return line.toString();
    }

    private StringBuilder across(char mark) {
        StringBuilder line = new StringBuilder();
        for (int column : columns) {
            line.append(" ".repeat(column - line.length())).append(mark);
        }
        return line;
    }

    private String arrow(Step step) {
        int from = columns[lifelines.indexOf(step.from())];
        int to = columns[lifelines.indexOf(step.to())];
        String label = " " + label(step) + " ";
        String stroke = step.kind() == Step.Kind.REQUEST ? "-" : ".";
        int strokes = Math.abs(to - from) - label.length() - 2;
        String shaft = stroke.repeat(strokes / 2) + label + stroke.repeat(strokes - strokes / 2);
        return across('|')
                .replace(Math.min(from, to) + 1, Math.max(from, to), from < to ? shaft + ">" : "<" + shaft)
                .toString();
    }

    private String name(int lifeline) {
        return PlainText.of(lifelines.get(lifeline));
    }

    static String label(Step step) {
        return (step.depth() > 0 ? "[" + step.depth() + "] " : "")
                + PlainText.of(step.operation())
                + switch (step.kind()) {
                    case REQUEST, ACTION -> "";
                    case RESPONSE -> " reply";
                    case FAULT -> " fault";
                };
    }

    static String omitted(Gap gap) {
        return "(" + PlainText.count(gap.steps(), "more step") + ")";
    }
}
