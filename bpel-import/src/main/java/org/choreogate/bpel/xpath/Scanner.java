package org.choreogate.bpel.xpath;

/** The tokens of an XPath expression. Between calls, it stands at a token or at the end. */
final class Scanner {
    private final String text;
    private int offset;

    Scanner(String text) {
        this.text = text;
        advanceTo(0);
    }

    boolean atEnd() {
        return offset == text.length();
    }

    int mark() {
        return offset;
    }

    void reset(int mark) {
        offset = mark;
    }

    boolean sees(String symbol) {
        return text.startsWith(symbol, offset)
                && !(isNameStart(symbol.charAt(0)) && isNameStart(at(offset + symbol.length())));
    }

    boolean take(String symbol) {
        boolean seen = sees(symbol);
        if (seen) {
            advanceTo(offset + symbol.length());
        }
        return seen;
    }

    void require(String symbol) throws XPathException {
        if (!take(symbol)) {
            throw expected("\"" + symbol + "\"");
        }
    }

    boolean seesName() {
        return isNameStart(at(offset));
    }

    boolean seesStep() {
        return seesName() || sees("*") || sees("@") || sees(".");
    }

    boolean seesLiteral() {
        return sees("'") || sees("\"");
    }

    boolean seesNumber() {
        return isDigit(at(offset)) || (sees(".") && isDigit(at(offset + 1)));
    }

    String literal() throws XPathException {
        int end = text.indexOf(at(offset), offset + 1);
        if (end < 0) {
            throw new XPathException("a string has no closing quote");
        }
        String value = text.substring(offset + 1, end);
        advanceTo(end + 1);
        return value;
    }

    double number() {
        int end = digitsEnd(offset);
        return Math.min(Double.parseDouble(upTo(at(end) == '.' ? digitsEnd(end + 1) : end)), Double.MAX_VALUE);
    }

    String qualifiedName() throws XPathException {
        if (!seesName()) {
            throw expected("a name or a value");
        }
        int end = nameEnd(offset);
        return upTo(at(end) == ':' && isNameStart(at(end + 1)) ? nameEnd(end + 1) : end);
    }

    XPathException expected(String what) {
        return new XPathException(what + " is expected " + (atEnd() ? "at the end" : "at character " + (offset + 1)));
    }

    private String upTo(int end) {
        String token = text.substring(offset, end);
        advanceTo(end);
        return token;
    }

    private void advanceTo(int index) {
        offset = index;
        while (Character.isWhitespace(at(offset))) {
            offset++;
        }
    }

    private int digitsEnd(int start) {
        int end = start;
        while (isDigit(at(end))) {
            end++;
        }
        return end;
    }

    private int nameEnd(int start) {
        int end = start;
        while (isNameStart(at(end)) || isDigit(at(end)) || at(end) == '.' || at(end) == '-' || at(end) == '\u00B7') {
            end++;
        }
        return end;
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isNameStart(char character) {
        return Character.isLetter(character)
                || character == '_'
                || (character >= 0x300 && !Character.isWhitespace(character));
    }
}
