package org.choreogate.bpel.xml;

import org.choreogate.bpel.model.Position;

/** Finds where each start tag begins, which StAX does not tell. The text up to each tag is well-formed XML. */
final class StartTags {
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
        while (true) {
            int start = text.indexOf('<', offset);
            offset = start + 1;
            if (text.startsWith("!--", offset)) {
                offset = text.indexOf("-->", offset + 3);
            } else if (text.startsWith("![CDATA[", offset)) {
                offset = text.indexOf("]]>", offset);
            } else if (text.startsWith("?", offset)) {
                offset = text.indexOf("?>", offset);
            } else if (!text.startsWith("/", offset)) {
                return at(start);
            }
        }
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
