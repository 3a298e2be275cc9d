package org.choreogate.checker.fsp.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.choreogate.checker.fsp.syntax.FspException;

/** The parser's position in the text, with a little lookahead and a bound on nesting. */
final class Tokens {
    static final int DEPTH = 400;

    private final Lexer lexer;
    private final List<Token> ahead = new ArrayList<>();
    private int depth;
    private int chains;

    Tokens(String text) {
        this.lexer = new Lexer(text);
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(lexer.next());
        }
        return ahead.get(distance);
    }

    Token next() {
        peek();
        return ahead.remove(0);
    }

    boolean at(String text) {
        return peek().is(text);
    }

    boolean at(Token.Kind kind) {
        return peek().kind() == kind;
    }

    boolean accept(String text) {
        boolean there = at(text);
        if (there) {
            next();
        }
        return there;
    }

    Token expect(String text) {
        if (!at(text)) {
            throw expected("'" + text + "'");
        }
        return next();
    }

    Token expect(Token.Kind kind, String what) {
        if (!at(kind)) {
            throw expected(what);
        }
        return next();
    }

    Token name(String ofWhat) {
        return expect(Token.Kind.UPPER, "the name of " + ofWhat + ", which starts with a capital letter,");
    }

    FspException expected(String what) {
        return new FspException(peek().at(), "expected " + what + " but found " + peek().describe());
    }

    /** One or more items, up to and including the closing symbol. */
    <T> List<T> list(Supplier<T> item, String separator, String closing) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(separator));
        if (!accept(closing)) {
            throw expected("'" + separator + "' or '" + closing + "'");
        }
        return items;
    }

    /** Whether a process is defined from here on. Definitions need no terminator, so this ends the one before. */
    boolean atDefinition() {
        int name = at("||") ? 1 : 0;
        return peek(name).kind() == Token.Kind.UPPER
                && (peek(name + 1).is("=")
                        || (peek(name + 1).is("(") && peek(name + 3).is("=")));
    }

    <T> T nested(Supplier<T> inner) {
        deepen();
        T result = inner.get();
        depth--;
        return result;
    }

    /**
     * Reads operators in a row. Each makes the tree deeper though the parser does not recurse, so it calls
     * {@link #deepen}, which holds until the outermost row is over.
     */
    <T> T chain(Supplier<T> inner) {
        int before = depth;
        chains++;
        T result = inner.get();
        depth = --chains == 0 ? before : depth;
        return result;
    }

    void deepen() {
        if (++depth > DEPTH) {
            throw new FspException(peek().at(), "this is nested more than " + DEPTH + " deep");
        }
    }
}
