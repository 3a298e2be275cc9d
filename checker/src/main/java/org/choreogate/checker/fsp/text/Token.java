package org.choreogate.checker.fsp.text;

import org.choreogate.checker.fsp.syntax.Place;

/** A word or symbol of the text. */
record Token(Kind kind, String text, Place at) {
    enum Kind {
        /** The name of a process, constant, range, set or fluent. */
        UPPER,
        /** An action, a variable or a keyword. */
        LOWER,
        NUMBER,
        STRING,
        SYMBOL,
        END
    }

    boolean is(String symbolOrWord) {
        return kind != Kind.STRING && text.equals(symbolOrWord);
    }

    String describe() {
        return kind == Kind.END ? "the end of the file" : kind == Kind.STRING ? "a string" : "'" + text + "'";
    }
}
