package org.choreogate.gate.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.choreogate.gate.result.Step;

/** Draws a trace as an SVG element that needs no style sheet, script or identifier, so a page may hold many. */
public final class SvgSequence {
    /** The advance of a character in a 12-pixel monospaced font, rounded up. */
    private static final int CHARACTER = 8;

    private static final int PADDING = 12;
    private static final int FIRST_ROW = 62;
    private static final int ROW = 30;

    /** @param concerned whether the finding is about this party */
    public record Lifeline(String name, int x, int width, boolean concerned) {}

    /** @param kind a step's kind in lower case, {@code gap} or {@code trouble} */
    public record Line(String kind, String label, int from, int to, int y) {}

    /** A message that is drawn after the trace, in red, with what is wrong about it. */
    public record Trouble(Step step, String remark) {
        String label() {
            return SequenceDiagram.label(step) + ": " + remark;
        }
    }

    private SvgSequence() {}

    /**
     * @param parties those whom the finding concerns; they stand out, and a long trace is cut down to their messages
     * @return nothing for an empty trace
     */
    public static String draw(List<Step> trace, List<String> parties) {
        return draw(trace, List.of(), parties);
    }

    public static String draw(List<Step> trace, List<Trouble> troubles, List<String> parties) {
        if (trace.isEmpty() && troubles.isEmpty()) {
            return "";
        }
        List<Excerpt.Row> rows = Excerpt.of(trace, parties);
        List<Step> messages = new ArrayList<>();
        for (Excerpt.Row row : rows) {
            if (row instanceof Excerpt.Shown shown && shown.step().kind() != Step.Kind.ACTION) {
                messages.add(shown.step());
            }
        }
        List<Step> last = troubles.stream()
                .map(trouble ->
                        new Step(trouble.step().from(), trouble.step().to(), trouble.label(), Step.Kind.REQUEST))
                .toList();
        messages.addAll(last);
        Map<String, Lifeline> lifelines = place(messages, parties);
        int width = lifelines.values().stream()
                .mapToInt(lifeline -> lifeline.x() + lifeline.width() / 2 + PADDING)
                .max()
                .orElse(0);
        List<Line> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(line(row, lifelines, FIRST_ROW + lines.size() * ROW)));
        for (Step step : last) {
            Line line = line(new Excerpt.Shown(0, step), lifelines, FIRST_ROW + lines.size() * ROW);
            lines.add(new Line("trouble", line.label(), line.from(), line.to(), line.y()));
        }
        for (Line line : lines) {
            if (line.from() == line.to()) {
                width = Math.max(width, line.from() + room(line.label()) + 2 * PADDING);
            }
        }
        Map<String, Object> model = Map.of(
                "lifelines",
                List.copyOf(lifelines.values()),
                "lines",
                lines,
                "width",
                width,
                "height",
                FIRST_ROW + lines.size() * ROW - PADDING);
        return Templates.render(SvgSequence.class, "sequence.ftlh", model);
    }

    /** Each lifeline stands just far enough right for the names and for the labels of the arrows that end at it. */
    private static Map<String, Lifeline> place(List<Step> messages, List<String> parties) {
        Map<String, Lifeline> placed = new LinkedHashMap<>();
        int edge = 0;
        for (String party : Excerpt.lifelines(messages)) {
            String name = PlainText.of(party);
            int x = edge + PADDING + room(name) / 2;
            for (Step step : messages) {
                Lifeline other = placed.get(step.from().equals(party) ? step.to() : step.from());
                if (other != null && (step.from().equals(party) || step.to().equals(party))) {
                    x = Math.max(x, other.x() + room(SequenceDiagram.label(step)));
                }
            }
            placed.put(party, new Lifeline(name, x, room(name), parties.contains(party)));
            edge = x + room(name) / 2;
        }
        return placed;
    }

    private static Line line(Excerpt.Row row, Map<String, Lifeline> lifelines, int y) {
        if (!(row instanceof Excerpt.Shown shown)) {
            return new Line("gap", SequenceDiagram.omitted((Excerpt.Gap) row), PADDING, PADDING, y);
        }
        Step step = shown.step();
        Lifeline from = lifelines.get(step.from());
        Lifeline to = lifelines.get(step.to());
        return new Line(
                step.kind().name().toLowerCase(Locale.ROOT),
                SequenceDiagram.label(step),
                from == null ? PADDING : from.x(),
                to == null ? PADDING : to.x(),
                y);
    }

    /** East Asian characters are twice as wide as others. */
    public static int room(String text) {
        return text.codePoints().map(point -> point < 0x2E80 ? 1 : 2).sum() * CHARACTER + 2 * PADDING;
    }
}
