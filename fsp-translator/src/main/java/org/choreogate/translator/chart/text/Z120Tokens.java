package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.ChartException;

/** The words, strings and signs of Z.120 text. Keywords match in any letter case. */
final class Z120Tokens {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_.\uFFFD]++");
    private static final Pattern TOKEN =
            Pattern.compile(WORD.pattern() + "|'[^']*+'|/\\*.*?\\*/|/\\*|\\S", Pattern.DOTALL);

    private final List<String> tokens = new ArrayList<>();
    private final List<Position> positions = new ArrayList<>();
    private int next;

    Z120Tokens(String file, String source) {
        String text = source.replace("\r\n", "\n").replace('\r', '\n');
        Matcher token = TOKEN.matcher(text);
        int line = 1;
        for (int counted = 0; token.find(); ) {
            for (; counted < token.start(); counted++) {
                line += text.charAt(counted) == '\n' ? 1 : 0;
            }
            Position position = new Position(file, line, 1);
            if (token.group().equals("/*") || token.group().equals("'")) {
                throw new ChartException(position, "the comment or string is not closed");
            } else if (!token.group().startsWith("/*")) {
                tokens.add(token.group());
                positions.add(position);
            }
        }
        positions.add(new Position(file, line, 1));
    }

    boolean hasNext() {
        return next < tokens.size();
    }

    Position position() {
        return positions.get(next);
    }

    /** A token to come, in lower case; empty past the end. */
    String peek(int ahead) {
        return next + ahead < tokens.size() ? tokens.get(next + ahead).toLowerCase(Locale.ROOT) : "";
    }

    boolean accept(String token) {
        boolean found = peek(0).equals(token);
        next += found ? 1 : 0;
        return found;
    }

    void expect(String token) {
        if (!accept(token)) {
            throw unexpected("'" + token + "'");
        }
    }

    boolean atName() {
        return WORD.matcher(peek(0)).matches();
    }

    String name() {
        if (!atName()) {
            throw unexpected("a name");
        }
        return ChartReader.name(tokens.get(next), positions.get(next++));
    }

    List<String> names() {
        List<String> names = new ArrayList<>();
        do {
            names.add(name());
        } while (accept(","));
        return names;
    }

    /** Ends a statement, and gives its comment. */
    String end() {
        StringBuilder comment = new StringBuilder();
        if (accept("comment")) {
            while (peek(0).startsWith("'")) {
                comment.append(tokens.get(next++).replace("'", ""));
            }
        }
        expect(";");
        return comment.toString();
    }

    void skipStatement() {
        while (hasNext() && !peek(0).equals(";")) {
            next++;
        }
        expect(";");
    }

    void skipParameters() {
        for (int depth = accept("(") ? 1 : 0; depth > 0; next++) {
            if (!hasNext()) {
                throw unexpected("')'");
            }
            depth += peek(0).equals("(") ? 1 : peek(0).equals(")") ? -1 : 0;
        }
    }

    ChartException unexpected(String wanted) {
        return new ChartException(
                position(),
                "expected " + wanted + ", but "
                        + (hasNext() ? "found '" + tokens.get(next).replaceAll("\\s++", " ") + "'" : "the file ends"));
    }

    ChartException unsupported() {
        return hasNext() && atName()
                ? new ChartException(position(), "'" + tokens.get(next) + "' is not supported here")
                : unexpected("a statement");
    }
}
