package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Element;

/** Reads a PlantUML sequence diagram as a basic chart or a negative scenario. */
final class SequenceParser {
    private static final String COLOURS = "(?:#\\w++\\s*+)*+";
    private static final Pattern OVER = Line.pattern(
            "/?+ *+(?:hnote|ref)\\s*+" + COLOURS + "(?:over\\s++((?:\"[^\"]*+\"|[^:#\"])++)|across\\s*+)[^:]*+:(.*)");
    private static final Pattern GROUP = Line.pattern(COLOURS + "([^\\[]*+)(.*)");
    private static final Pattern END = Line.pattern("end(?:\\s++(?:alt|opt|loop|par|group))?+");
    private static final Pattern ROUNDS = Line.pattern(
            COLOURS
                    + "[\\[(<]?+\\s*+(\\d{1,9}+)\\s*+(?:(?:\\.\\.|,|to)\\s*+(\\d{1,9}+|\\*|n|inf))?+\\s*+(?:times?+|x)?+\\s*+[\\])>]?+");
    /** Stands for every party of the chart until all are known. */
    private static final String ACROSS = "";

    private final Iterator<Line> lines;
    private final ArrowParser arrows = new ArrowParser();
    private final Sections sections = new Sections();

    private SequenceParser(List<Line> statements) {
        lines = statements.iterator();
    }

    static Chart parse(String name, List<Line> statements, Position position) {
        SequenceParser parser = new SequenceParser(statements);
        List<Element> body = new ArrayList<>();
        while (parser.lines.hasNext()) {
            parser.statement(parser.lines.next(), body, 0);
        }
        if (parser.sections.isEmpty()) {
            return new Chart.Basic(name, spread(body), parser.arrows.open(), position);
        }
        if (!body.isEmpty()) {
            throw new ChartException(body.get(0).position(), "in a negative scenario, all must be inside its groups");
        }
        return parser.sections.toChart(name, position);
    }

    private void statement(Line line, List<Element> body, int depth) {
        if (ArrowParser.isArrow(line)) {
            body.add(arrows.arrow(line));
            return;
        }
        Position at = line.position();
        switch (line.keyword()) {
            case "alt", "opt" -> {
                List<List<Element>> branches = branches(line, depth);
                if (branches.size() == 1) {
                    branches.add(List.of());
                }
                body.add(new Element.Choice(List.copyOf(branches), at));
            }
            case "par", "par2" -> body.add(new Element.Parallel(List.copyOf(branches(line, depth)), at));
            case "loop" -> body.add(loop(line, only(line, depth)));
            case "group" -> group(line, body, depth);
            case "return" -> body.add(arrows.answer(line));
            case "ref" -> body.add(new Element.Reference(text(over(line), line), at));
            case "hnote" -> {
                Matcher over = over(line);
                for (String party :
                        Objects.requireNonNullElse(over.group(1), ACROSS).split(",", -1)) {
                    body.add(new Element.StateLabel(arrows.party(party, line), text(over, line), at));
                }
            }
            case "else", "end" -> throw line.error("'" + line.keyword() + "' has no fragment to belong to");
            default -> {
                if (!arrows.declares(line)) {
                    throw line.unsupported("a sequence diagram");
                }
            }
        }
    }

    private static Matcher over(Line line) {
        return line.match(OVER).orElseThrow(() -> line.unsupported("a sequence diagram; write 'over PARTY : NAME'"));
    }

    private static String text(Matcher over, Line line) {
        String text = line.name(over.group(2));
        if (text.isEmpty()) {
            throw line.error("a name must follow the colon");
        }
        return text;
    }

    private void group(Line line, List<Element> body, int depth) {
        Matcher title = new Line(line.rest(), line.position()).match(GROUP).orElseThrow();
        Optional<String> section = Sections.named(title.group(1));
        if (section.isPresent() && depth > 0) {
            throw line.error("the groups of a negative scenario cannot be inside a fragment");
        }
        if (title.group(1).strip().matches("(?i)neg|strict|assert|ignore|consider|break|critical|alt|opt|loop|par")) {
            throw line.unsupported("a sequence diagram, where a group only draws a frame");
        }
        List<Element> content = only(line, depth);
        section.ifPresentOrElse(
                kind -> sections.add(kind, content, title.group(2), line.position()), () -> body.addAll(content));
    }

    /** Any text but a number of rounds is a condition, which may hold any number of times. */
    private static Element loop(Line line, List<Element> body) {
        Matcher rounds = ROUNDS.matcher(line.rest());
        if (!rounds.matches()) {
            return new Element.Loop(0, OptionalInt.empty(), body, line.position());
        }
        String most = Objects.requireNonNullElse(rounds.group(2), rounds.group(1));
        return new Element.Loop(
                Integer.parseInt(rounds.group(1)),
                Character.isDigit(most.charAt(0)) ? OptionalInt.of(Integer.parseInt(most)) : OptionalInt.empty(),
                body,
                line.position());
    }

    private List<Element> only(Line first, int depth) {
        List<List<Element>> branches = branches(first, depth);
        if (branches.size() > 1) {
            throw first.error("'else' is not supported in a " + first.keyword());
        }
        return branches.get(0);
    }

    private List<List<Element>> branches(Line first, int depth) {
        if (depth == Element.DEEPEST) {
            throw first.error("fragments nest more than " + Element.DEEPEST + " deep");
        }
        List<List<Element>> branches = new ArrayList<>();
        List<Element> branch = new ArrayList<>();
        while (lines.hasNext()) {
            Line line = lines.next();
            if (line.matches(END) || (line.keyword().equals("else") && !ArrowParser.isArrow(line))) {
                branches.add(List.copyOf(branch));
                branch.clear();
                if (line.matches(END)) {
                    return branches;
                }
            } else {
                statement(line, branch, depth + 1);
            }
        }
        throw first.error("the " + first.keyword() + " has no end");
    }

    /** Gives each party the labels that lie across all lifelines. */
    private static List<Element> spread(List<Element> body) {
        Set<String> parties = new TreeSet<>();
        for (Element.Arrow arrow : Element.all(body, Element.Arrow.class)) {
            parties.addAll(List.of(arrow.message().from(), arrow.message().to()));
        }
        return Element.flatMap(
                body,
                element -> element instanceof Element.StateLabel label
                                && label.party().equals(ACROSS)
                        ? parties.stream()
                                .<Element>map(party -> new Element.StateLabel(party, label.state(), label.position()))
                                .toList()
                        : List.of(element));
    }
}
