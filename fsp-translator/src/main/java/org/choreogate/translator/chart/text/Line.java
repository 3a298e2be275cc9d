package org.choreogate.translator.chart.text;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.ChartException;

/** One statement of PlantUML, without comments and the space around it. */
record Line(String text, Position position) {
    /** A name in quotes, or one word. */
    static final String NAME = "\"[^\"]++\"|[\\p{L}\\p{N}_@\uFFFD][\\p{L}\\p{M}\\p{N}_.@\uFFFD]*+";

    private static final Pattern KEYWORD = Pattern.compile("[!/]?+ *+([a-zA-Z][\\p{L}\\p{N}_]*+)");
    private static final int LONGEST_QUOTE = 60;

    static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    /** The first word, in lower case. */
    String keyword() {
        Matcher word = KEYWORD.matcher(text);
        return word.lookingAt() ? word.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** What follows the first word. */
    String rest() {
        Matcher word = KEYWORD.matcher(text);
        return word.lookingAt() ? text.substring(word.end()).strip() : text;
    }

    boolean matches(Pattern pattern) {
        return pattern.matcher(text).matches();
    }

    Optional<Matcher> match(Pattern pattern) {
        return Optional.of(pattern.matcher(text)).filter(Matcher::matches);
    }

    String name(String written) {
        return ChartReader.name(written, position);
    }

    ChartException error(String reason) {
        return new ChartException(position, reason);
    }

    ChartException unsupported(String where) {
        String quote = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return error("'" + quote.replace('\n', ' ') + "' is not supported in " + where);
    }
}
