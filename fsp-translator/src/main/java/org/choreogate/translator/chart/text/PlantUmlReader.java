package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;

/** Finds the diagrams of a PlantUML file, and tells their kinds apart. */
final class PlantUmlReader {
    private static final int LONGEST_LINE = 2_000;
    private static final Pattern START = Line.pattern("@start([a-z]++)\\s*+(?:\\(id=([^)]*+)\\))?+(.*)");
    private static final Pattern OTHER_KIND = Line.pattern(
            "(?:abstract|class|interface|enum|object|component|usecase|node|package|rectangle|artifact|cloud|folder)"
                    + "\\s++[^-<\\s].*|start|:.*;|\\[[\\p{L} ]++\\].*|\\(.*");

    private PlantUmlReader() {}

    static void read(String file, String text, Consumer<Chart> charts, Consumer<Charts.Skipped> skipped) {
        Iterator<Line> lines = lines(file, text).iterator();
        int number = 0;
        while (lines.hasNext()) {
            Line first = lines.next();
            Optional<Matcher> start = first.match(START);
            if (start.isEmpty()) {
                if (first.text().startsWith("@end")) {
                    throw first.error(first.text() + " has no @startuml before it");
                }
                continue;
            }
            number++;
            List<Line> body = body(first, lines);
            if (!start.get().group(1).equalsIgnoreCase("uml") || isOfAnotherKind(body)) {
                skipped.accept(new Charts.Skipped("neither a sequence nor a state diagram", first.position()));
                continue;
            }
            String name = first.name(
                    Objects.requireNonNullElse(start.get().group(2), start.get().group(3)));
            name = name.isEmpty() ? title(body).orElse(stem(file) + (number == 1 ? "" : "_" + number)) : name;
            List<Line> statements = Styling.without(body);
            charts.accept(
                    statements.stream().anyMatch(StateParser::isTelling)
                            ? StateParser.parse(name, statements, first.position())
                            : SequenceParser.parse(name, statements, first.position()));
        }
        if (number == 0 && !text.isBlank()) {
            throw new ChartException(new Position(file, 1, 1), "the file has no @startuml");
        }
    }

    private static List<Line> body(Line first, Iterator<Line> lines) {
        List<Line> body = new ArrayList<>();
        while (lines.hasNext()) {
            Line line = lines.next();
            if (line.text().toLowerCase(Locale.ROOT).startsWith("@end")) {
                return body;
            } else if (line.matches(START)) {
                break;
            }
            body.add(line);
        }
        throw first.error("the diagram has no @enduml");
    }

    /** What only another kind of diagram has must come before any message, so that no slip hides a chart. */
    private static boolean isOfAnotherKind(List<Line> body) {
        return Styling.without(body).stream()
                .filter(line -> line.matches(OTHER_KIND) || ArrowParser.isArrow(line) || StateParser.isTelling(line))
                .findFirst()
                .filter(line -> line.matches(OTHER_KIND))
                .isPresent();
    }

    private static Optional<String> title(List<Line> body) {
        return body.stream()
                .filter(line -> line.keyword().equals("title") && !ArrowParser.isArrow(line))
                .map(line -> line.name(line.rest().replaceFirst("^:", "")))
                .filter(title -> !title.isEmpty())
                .findFirst();
    }

    private static String stem(String file) {
        String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** A block comment begins a line, or lies within one. */
    private static List<Line> lines(String file, String text) {
        List<Line> lines = new ArrayList<>();
        Optional<Position> comment = Optional.empty();
        int number = 0;
        for (String raw : text.lines().toList()) {
            Position position = new Position(file, ++number, 1);
            String line = raw.replace('\u00A0', ' ').strip();
            if (line.length() > LONGEST_LINE) {
                throw new ChartException(position, "the line is longer than " + LONGEST_LINE + " characters");
            }
            if (comment.isPresent() && line.contains("'/")) {
                line = line.substring(line.indexOf("'/") + 2);
                comment = Optional.empty();
            }
            line = line.replaceAll("/'.*?'/", "").strip();
            if (comment.isEmpty() && line.startsWith("/'")) {
                comment = Optional.of(position);
            }
            if (comment.isEmpty() && !line.isEmpty() && !line.startsWith("'")) {
                lines.add(new Line(line, position));
            }
        }
        if (comment.isPresent()) {
            throw new ChartException(comment.get(), "the comment is not closed");
        }
        return lines;
    }
}
