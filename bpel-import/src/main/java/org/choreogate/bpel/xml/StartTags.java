package org.choreogate.bpel.xml;

import org.choreogate.bpel.model.Position;

/** Finds where each start tag begins, which StAX does not tell. */
final class StartTags {
    private static final int MAXIMUM_LENGTH = 250_000;

    private final String file;
    private final String text;
    private int offset;
    private int counted;
    private int line = 1;
    private int lineStart;

    StartTags(String file, String text) {
        this.file = file;
        this.text = text;
        this.lineStart = text.startsWith("\uFEFF") ? 1 : 0;
    }

    /** The next start tag or document type declaration. */
    Position next() {
        int start = find(offset);
        offset = start + 1;
        return at(start);
    }

    /** Runs ahead of the parser, whose time for one tag grows with the square of the prefixes that it declares. */
    void refuseLongTags() throws ReadException {
        for (int start = text.length() > MAXIMUM_LENGTH ? find(0) : -1; start >= 0; start = find(start + 1)) {
            char quote = 0;
            int end = start + 1;
            for (; end < text.length() && text.charAt(end) != '<' && (quote != 0 || text.charAt(end) != '>'); end++) {
                char character = text.charAt(end);
                if (character == quote) {
                    quote = 0;
                } else if (quote == 0 && (character == '"' || character == '\'')) {
                    quote = character;
                }
            }
            if (end - start > MAXIMUM_LENGTH) {
                throw new ReadException("is past the limit of " + MAXIMUM_LENGTH + " characters in one tag", at(start));
            }
        }
    }

    /** Where the first start tag from an index on begins, or a negative number. */
    private int find(int from) {
        for (int start = text.indexOf('<', from); start >= 0; ) {
            int end = start + 1;
            if (text.startsWith("!--", end)) {
                end = text.indexOf("-->", end + 3);
            } else if (text.startsWith("![CDATA[", end)) {
                end = text.indexOf("]]>", end);
            } else if (text.startsWith("?", end)) {
                end = text.indexOf("?>", end);
            } else if (!text.startsWith("/", end)) {
                return start;
            }
            start = end < 0 ? end : text.indexOf('<', end);
        }
        return -1;
    }

    /** The position of a character that is not before the last one asked for. */
    Position at(int index) {
        for (; counted < index; counted++) {
            char character = text.charAt(counted);
            if (character == '\n' || (character == '\r' && !text.startsWith("\n", counted + 1))) {
                line++;
                lineStart = counted + 1;
            }
        }
        return new Position(file, line, index - lineStart + 1);
    }
}
