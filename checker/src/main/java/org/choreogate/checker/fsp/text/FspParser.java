package org.choreogate.checker.fsp.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.Formula;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Label;
import org.choreogate.checker.fsp.syntax.Specification;
import org.jspecify.annotations.Nullable;

/** Reads FSP by recursive descent, and throws an {@link FspException} at the first error. */
public final class FspParser {
    private final Tokens tokens;
    private final ValueParser values;
    private final ProcessParser processes;

    private FspParser(String text) {
        this.tokens = new Tokens(text);
        this.values = new ValueParser(tokens);
        this.processes = new ProcessParser(tokens, values);
    }

    /** Menus and animations are read and left out. */
    public static Specification parse(String text) {
        FspParser parser = new FspParser(text);
        List<Definition> definitions = new ArrayList<>();
        while (!parser.tokens.at(Token.Kind.END)) {
            if (parser.tokens.accept("menu")) {
                parser.head("a menu");
                parser.values.label();
            } else if (parser.tokens.accept("animation")) {
                parser.animation();
            } else {
                definitions.add(parser.definition());
            }
        }
        return new Specification(definitions);
    }

    private Definition definition() {
        if (tokens.accept("const")) {
            Token name = head("a constant");
            return new Definition.Constant(name.text(), values.expression(), name.at());
        } else if (tokens.accept("range")) {
            Token name = head("a range");
            Expr low = values.expression();
            tokens.expect("..");
            return new Definition.Values(
                    name.text(), new Domain.Interval(low, values.expression(), name.at()), name.at());
        } else if (tokens.accept("set")) {
            Token name = head("a set");
            Domain set = values.difference();
            values.declareSet(name.text());
            return new Definition.Values(name.text(), set, name.at());
        } else if (tokens.accept("progress")) {
            return progress();
        } else if (tokens.accept("fluent")) {
            return fluent();
        } else if (tokens.accept("assert")) {
            Token name = tokens.name("an assertion");
            List<Definition.Parameter> parameters = processes.parameters();
            tokens.expect("=");
            Formula formula = new FormulaParser(tokens, values).formula();
            return new Definition.Assertion(name.text(), parameters, formula, processes.extension(), name.at());
        } else if (tokens.at("import") || tokens.at("constraint") || tokens.at("ltl_property")) {
            throw new FspException(
                    tokens.peek().at(), tokens.peek().describe() + " is an extension of LTSA that is not supported");
        }
        Set<Definition.Modifier> modifiers = new HashSet<>();
        for (Definition.Modifier next = modifier(); next != null; next = modifier()) {
            modifiers.add(next);
        }
        if (!tokens.at("||") && !tokens.at(Token.Kind.UPPER)) {
            throw tokens.expected("a definition");
        }
        return processes.process(modifiers);
    }

    private Definition.@Nullable Modifier modifier() {
        for (Definition.Modifier modifier : Definition.Modifier.values()) {
            if (tokens.accept(modifier.keyword())) {
                return modifier;
            }
        }
        return null;
    }

    private Token head(String what) {
        Token name = tokens.name(what);
        tokens.expect("=");
        return name;
    }

    private Definition progress() {
        Token name = tokens.name("a progress property");
        List<Label.Index> indices = values.indices();
        tokens.expect("=");
        Domain condition = null;
        if (tokens.accept("if")) {
            condition = values.labels();
            tokens.expect("then");
        }
        return new Definition.Progress(name.text(), indices, condition, values.labels(), name.at());
    }

    private Definition fluent() {
        Token name = tokens.name("a fluent");
        List<Label.Index> indices = values.indices();
        tokens.expect("=");
        tokens.expect("<");
        Label initiating = values.label();
        tokens.expect(",");
        Label terminating = values.label();
        tokens.expect(">");
        Expr initially = tokens.accept("initially") ? values.expression() : null;
        return new Definition.Fluent(name.text(), indices, initiating, terminating, initially, name.at());
    }

    private void animation() {
        head("an animation");
        tokens.expect(Token.Kind.STRING, "a file name in quotes");
        if (tokens.accept("target")) {
            tokens.name("a process");
        }
        if (tokens.at("compose") && tokens.peek(1).is("{")) {
            tokens.next();
            tokens.next();
            do {
                tokens.name("an animation");
                values.relabelling();
            } while (tokens.accept("||"));
            tokens.expect("}");
        }
        while (tokens.accept("actions") || tokens.accept("controls")) {
            values.relabels();
        }
    }
}
