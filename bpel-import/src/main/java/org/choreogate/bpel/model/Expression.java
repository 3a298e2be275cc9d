package org.choreogate.bpel.model;

import java.util.List;

/**
 * An expression as written and as parsed.
 *
 * @param text the source, trimmed
 * @param recalls if there are any, they decide it in the term's place, and do so for all branches of its if
 */
public record Expression(String text, Term term, Position position, List<Recall> recalls) {
    public Expression {
        recalls = List.copyOf(recalls);
    }

    public Expression(String text, Term term, Position position) {
        this(text, term, position, List.of());
    }
}
