package org.choreogate.checker.fsp.text;

import java.util.List;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Place;

/** Splits text into tokens. */
final class Lexer {
    /** Longer symbols stand before their beginnings. */
    private static final List<String> SYMBOLS = List.of(
            "<->", "->", "||", "&&", "==", "!=", "<=", ">=", "<<", ">>", "::", "..", "<>", "[]", "(", ")", "[", "]",
            ",", ".", "=", "|", "{", "}", ":", ";", "+", "-", "*", "/", "\\", "%", "<", ">", "!", "&", "^", "@", "#",
            "'");

    private static final char BYTE_ORDER_MARK = 0xFEFF;
    private static final char UNDECODED = 0xFFFD;

    private final String text;
    private int offset;
    private int line = 1;
    private int lineStart;

    Lexer(String text) {
        this.text = text;
    }

    Token next() {
        skipBlanks();
        Place at = place();
        int start = offset;
        if (offset == text.length()) {
            return new Token(Token.Kind.END, "", at);
        }
        char first = text.charAt(offset);
        if (Character.isLetter(first) || first == '_') {
            while (Character.isLetterOrDigit(peek()) || peek() == '_') {
                offset++;
            }
            Token.Kind kind = Character.isUpperCase(first) ? Token.Kind.UPPER : Token.Kind.LOWER;
            return new Token(kind, text.substring(start, offset), at);
        } else if (first >= '0' && first <= '9') {
            while (Character.isLetterOrDigit(peek())) {
                offset++;
            }
            return new Token(Token.Kind.NUMBER, text.substring(start, offset), at);
        } else if (first == '"') {
            skipPast("\"", 1, "this string");
            return new Token(Token.Kind.STRING, text.substring(start + 1, offset - 1), at);
        }
        for (String symbol : SYMBOLS) {
            if (text.startsWith(symbol, offset)) {
                offset += symbol.length();
                return new Token(Token.Kind.SYMBOL, symbol, at);
            }
        }
        if (first == 0 || first == UNDECODED) {
            throw new FspException(at, "this is not text in UTF-8; save the file in that encoding");
        }
        String shown = first > ' ' && first < 127 ? "'" + first + "'" : "U+%04X".formatted(text.codePointAt(offset));
        throw new FspException(at, "the character " + shown + " has no meaning in FSP");
    }

    private void skipBlanks() {
        while (offset < text.length()) {
            char next = peek();
            if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
                advance();
            } else if (next == BYTE_ORDER_MARK) {
                offset++;
                lineStart++;
            } else if (text.startsWith("//", offset)) {
                while (offset < text.length() && peek() != '\n' && peek() != '\r') {
                    offset++;
                }
            } else if (text.startsWith("/*", offset)) {
                skipPast("*/", 2, "this comment");
            } else {
                return;
            }
        }
    }

    private void skipPast(String closing, int opening, String what) {
        int close = text.indexOf(closing, offset + opening);
        if (close < 0) {
            throw new FspException(place(), what + " is never closed");
        }
        while (offset < close + closing.length()) {
            advance();
        }
    }

    private void advance() {
        char passed = text.charAt(offset++);
        if (passed == '\n' || (passed == '\r' && peek() != '\n')) {
            line++;
            lineStart = offset;
        }
    }

    private char peek() {
        return offset < text.length() ? text.charAt(offset) : 0;
    }

    private Place place() {
        return new Place(line, offset - lineStart + 1);
    }
}
