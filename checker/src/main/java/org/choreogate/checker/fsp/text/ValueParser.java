package org.choreogate.checker.fsp.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Label;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.fsp.syntax.Relabel;
import org.jspecify.annotations.Nullable;

/** Reads expressions, sets, labels and relabellings. */
final class ValueParser {
    /** Other keywords are told from labels by where they stand. */
    private static final Set<String> RESERVED = Set.of("if", "then", "else", "when", "forall");

    private final Tokens tokens;
    private final Set<String> sets = new HashSet<>();

    ValueParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** From here on, the name starts a label and not a process. */
    void declareSet(String name) {
        sets.add(name);
    }

    Expr expression() {
        return expression(1);
    }

    /** An expression with no operator that binds less than {@code +}. */
    Expr sum() {
        return expression(Expr.Operator.PLUS.precedence());
    }

    private Expr expression(int weakest) {
        return tokens.chain(() -> {
            Expr left = tokens.nested(this::operand);
            for (Expr.Operator next = operator(); next != null && next.precedence() >= weakest; next = operator()) {
                Place at = tokens.next().at();
                tokens.deepen();
                left = new Expr.Binary(next, left, expression(next.precedence() + 1), at);
            }
            return left;
        });
    }

    private Expr.@Nullable Operator operator() {
        for (Expr.Operator operator : Expr.Operator.values()) {
            if (tokens.at(operator.symbol()) && !tokens.atDefinition()) {
                return operator;
            }
        }
        return null;
    }

    private Expr operand() {
        Token token = tokens.peek();
        if (tokens.at(Token.Kind.NUMBER)) {
            return number();
        } else if (tokens.at(Token.Kind.UPPER) || atWord()) {
            return new Expr.Name(tokens.next().text(), token.at());
        } else if (tokens.accept("+") || tokens.accept("-") || tokens.accept("!")) {
            return new Expr.Unary(token.text().charAt(0), tokens.nested(this::operand), token.at());
        } else if (tokens.accept("'")) {
            return new Expr.Quoted(label());
        } else if (tokens.accept("#")) {
            return new Expr.Size(labels());
        } else if (tokens.accept("@")) {
            tokens.expect("(");
            Domain set = labels();
            tokens.expect(",");
            Expr index = expression();
            tokens.expect(")");
            return new Expr.Element(set, index, token.at());
        } else if (tokens.accept("(")) {
            Expr inner = expression();
            tokens.expect(")");
            return inner;
        }
        throw tokens.expected("an expression");
    }

    private Expr number() {
        Token token = tokens.next();
        try {
            return new Expr.Literal(Integer.decode(token.text()));
        } catch (NumberFormatException e) {
            throw new FspException(token.at(), token.text() + " is not an integer of 32 bits");
        }
    }

    /** {@code (a, b)}, or nothing. */
    List<Expr> arguments() {
        return tokens.accept("(") ? tokens.list(this::expression, ",", ")") : List.of();
    }

    boolean atLabel() {
        return atWord() || atSet() || tokens.at("[");
    }

    private boolean atWord() {
        return tokens.at(Token.Kind.LOWER) && !RESERVED.contains(tokens.peek().text());
    }

    private boolean atSet() {
        return tokens.at("{")
                || (tokens.at(Token.Kind.UPPER) && sets.contains(tokens.peek().text()));
    }

    Label label() {
        Place at = tokens.peek().at();
        List<Label.Part> parts = new ArrayList<>();
        do {
            if (tokens.at("tau")) {
                throw new FspException(tokens.peek().at(), "tau is the silent action, and cannot be used as a label");
            } else if (atWord()) {
                parts.add(new Label.Word(tokens.next().text()));
            } else if (atSet()) {
                parts.add(new Label.Index(null, difference()));
            } else if (tokens.at("[")) {
                parts.add(index());
            } else if (tokens.at(Token.Kind.NUMBER) && !parts.isEmpty()) {
                parts.add(new Label.Index(null, new Domain.Value(number())));
            } else {
                throw tokens.expected("an action label, which starts with a small letter,");
            }
        } while (tokens.at("[") || tokens.accept("."));
        return new Label(parts, at);
    }

    /** A label, taken as the set of its values. */
    Domain labels() {
        Label label = label();
        return label.parts().size() == 1 && label.parts().get(0) instanceof Label.Index only && only.variable() == null
                ? only.domain()
                : new Domain.Enumeration(List.of(label));
    }

    /** <code>{...}</code> or the name of a set. */
    Domain set() {
        if (!atSet()) {
            throw tokens.expected("'{' or the name of a set that is defined above");
        }
        Token token = tokens.next();
        if (!token.is("{")) {
            return new Domain.Value(new Expr.Name(token.text(), token.at()));
        }
        return new Domain.Enumeration(
                tokens.accept("}") ? List.of() : tokens.nested(() -> tokens.list(this::label, ",", "}")));
    }

    Domain difference() {
        Domain set = set();
        return tokens.accept("\\") ? new Domain.Difference(set, set()) : set;
    }

    /** The indices in brackets that follow, if any. */
    List<Label.Index> indices() {
        List<Label.Index> indices = new ArrayList<>();
        while (tokens.at("[")) {
            indices.add(index());
        }
        return indices;
    }

    /** The ranges after {@code forall} or {@code exists}. */
    List<Label.Index> ranges() {
        if (!tokens.at("[")) {
            throw tokens.expected("a range such as [i:1..3]");
        }
        return indices();
    }

    private Label.Index index() {
        tokens.expect("[");
        String variable = null;
        if (atWord() && tokens.peek(1).is(":")) {
            variable = tokens.next().text();
            tokens.next();
        }
        Domain domain = atSet() ? difference() : interval();
        tokens.expect("]");
        return new Label.Index(variable, domain);
    }

    /** {@code low..high}, or one value. */
    Domain interval() {
        Place at = tokens.peek().at();
        Expr low = expression();
        return tokens.accept("..") ? new Domain.Interval(low, expression(), at) : new Domain.Value(low);
    }

    /** <code>/ {...}</code>, or nothing. */
    List<Relabel> relabelling() {
        return tokens.accept("/") ? relabels() : List.of();
    }

    List<Relabel> relabels() {
        tokens.expect("{");
        return tokens.nested(() -> tokens.list(this::relabel, ",", "}"));
    }

    private Relabel relabel() {
        if (tokens.accept("forall")) {
            return new Relabel.Replicated(ranges(), relabels());
        }
        Label replacement = label();
        tokens.expect("/");
        return new Relabel.Pair(replacement, label());
    }
}
