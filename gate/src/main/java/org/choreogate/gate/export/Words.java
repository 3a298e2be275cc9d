package org.choreogate.gate.export;

import java.util.HashSet;
import java.util.Set;
import org.choreogate.connector.Identifiers;
import org.choreogate.gate.report.PlainText;

/** Hands out the identifiers of one file, and makes users' text fit for its comments. */
final class Words {
    private static final int LONGEST_IDENTIFIER = 160;
    private static final int LONGEST_TEXT = 300;

    private final Set<String> used = new HashSet<>();

    /** @param wish begins with a letter */
    String identifier(String wish) {
        String stem = Identifiers.plain(wish.substring(0, Math.min(wish.length(), LONGEST_IDENTIFIER)));
        String identifier = stem;
        for (int number = 2; !used.add(identifier); number++) {
            identifier = stem + "_" + number;
        }
        return identifier;
    }

    /** One line, of characters that XML allows. */
    static String line(String text) {
        String plain = PlainText.of(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?");
        return plain.codePointCount(0, plain.length()) <= LONGEST_TEXT
                ? plain
                : plain.substring(0, plain.offsetByCodePoints(0, LONGEST_TEXT)) + "...";
    }

    /** What tells apart the names of one of several conversations. */
    static String prefix(int index, int count) {
        return count == 1 ? "" : "C" + (index + 1) + "_";
    }

    /** Keeps a name from being handed out. */
    void reserve(String name) {
        used.add(name);
    }
}
