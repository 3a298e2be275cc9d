package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Drops what only changes how a PlantUML diagram looks. */
final class Styling {
    private static final Pattern ONE_LINE = Line.pattern(
            "(?:skinparam|skin|hide|show|autonumber|title|caption|scale|mainframe|newpage|box|url|!theme|!pragma"
                    + "|(?:(?:left|right|center) ++)?+(?:header|footer)|/?+ *+r?+note)(?![\\p{L}\\p{N}_]).*"
                    + "|end ?+box|==.*==|\\.\\.\\..*|\u2026.*|\\|\\|\\d*+\\|++|(?:left to right|top to bottom) direction");
    private static final Pattern TEXT_BLOCK = Line.pattern(
            "(?:(?:left|right|center) ++)?+(title|header|footer)"
                    + "|(legend)(?: ++(?:left|right|center|top|bottom))*+|/?+ *+r?+(note)[ #][^:\"]*+(?:\"[^\"]*+\"[^:\"]*+)*+");
    private static final Pattern FLOATING_NOTE = Line.pattern("note ++\".*\" ++as .*");
    private static final Pattern KEPT_BLOCK = Line.pattern("/?+ *+(?:h(note)|(ref))[ #][^:]*+");

    private Styling() {}

    /** A state label or a reference over several lines becomes one line. */
    static List<Line> without(List<Line> body) {
        List<Line> kept = new ArrayList<>();
        for (Iterator<Line> lines = body.iterator(); lines.hasNext(); ) {
            Line line = lines.next();
            if (ArrowParser.isArrow(line) || line.matches(StateParser.EDGE)) {
                kept.add(line);
            } else if (line.text().equalsIgnoreCase("<style>")) {
                block(line, lines, "</style>");
            } else if (line.keyword().equals("skinparam") && line.text().endsWith("{")) {
                skipBraces(line, lines);
            } else if (line.matches(TEXT_BLOCK) && !line.matches(FLOATING_NOTE)) {
                block(line, lines, "end ?+(?:title|header|footer|legend|r?+note)");
            } else if (line.matches(KEPT_BLOCK)) {
                kept.add(new Line(
                        line.text() + " : " + block(line, lines, "end(?: ?+(?:h?+note|ref))?+"), line.position()));
            } else if (!line.matches(ONE_LINE)) {
                kept.add(line);
            }
        }
        return kept;
    }

    private static String block(Line first, Iterator<Line> lines, String ending) {
        Pattern end = Line.pattern(ending);
        StringJoiner text = new StringJoiner(" ");
        while (lines.hasNext()) {
            Line line = lines.next();
            if (line.matches(end)) {
                return text.toString();
            }
            text.add(line.text());
        }
        throw first.error("the block that starts here is not closed");
    }

    private static void skipBraces(Line first, Iterator<Line> lines) {
        for (int depth = 1; depth > 0; ) {
            if (!lines.hasNext()) {
                throw first.error("the block that starts here is not closed");
            }
            String text = lines.next().text();
            depth += text.endsWith("{") ? 1 : text.equals("}") ? -1 : 0;
        }
    }
}
