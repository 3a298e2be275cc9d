package org.choreogate.gate.report;

import java.util.Locale;

/** Keeps users' text from steering a terminal or posing as a line of a report. */
public final class PlainText {
    private PlainText() {}

    /** The text on one line, with every control, line-breaking or invisible character spelled out. */
    public static String of(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            i += Character.charCount(point);
            switch (Character.getType(point)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    plain.append(point == '\t' ? " " : String.format(Locale.ROOT, "\\u%04x", point));
                default -> plain.appendCodePoint(point);
            }
        }
        return plain.toString();
    }

    /** For example "1 process" or "1,200 processes". */
    public static String count(long number, String noun) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int i = digits.length() - 3; i > 0; i -= 3) {
            digits.insert(i, ',');
        }
        return digits + " " + noun + (number == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }
}
