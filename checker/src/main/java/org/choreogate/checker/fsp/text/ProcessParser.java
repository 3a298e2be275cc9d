package org.choreogate.checker.fsp.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Body;
import org.choreogate.checker.fsp.syntax.Composition;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Label;
import org.choreogate.checker.fsp.syntax.Relabel;
import org.jspecify.annotations.Nullable;

/** Reads primitive and composite processes. */
final class ProcessParser {
    private static final Map<String, Body> TERMINALS = Map.of("STOP", Body.STOP, "END", Body.END, "ERROR", Body.ERROR);

    private final Tokens tokens;
    private final ValueParser values;

    ProcessParser(Tokens tokens, ValueParser values) {
        this.tokens = tokens;
        this.values = values;
    }

    Definition.Behaviour process(Set<Definition.Modifier> modifiers) {
        boolean composite = tokens.accept("||");
        Token name = definedName();
        List<Definition.Parameter> parameters = parameters();
        tokens.expect("=");
        Definition.Behaviour process = composite
                ? new Definition.Composite(
                        modifiers, name.text(), parameters, composition(), priority(), hiding(), "", name.at())
                : new Definition.Primitive(
                        modifiers,
                        name.text(),
                        parameters,
                        body(),
                        locals(),
                        extension(),
                        values.relabelling(),
                        hiding(),
                        "",
                        name.at());
        if (!tokens.accept(".")) {
            throw tokens.expected("'.' at the end of " + name.text());
        }
        return process;
    }

    private Token definedName() {
        Token name = tokens.name("a process");
        if (TERMINALS.containsKey(name.text())) {
            throw new FspException(name.at(), name.text() + " is built in, and cannot be defined");
        }
        return name;
    }

    List<Definition.Parameter> parameters() {
        return tokens.accept("(") ? tokens.list(this::parameter, ",", ")") : List.of();
    }

    private Definition.Parameter parameter() {
        String name = tokens.name("a parameter").text();
        tokens.expect("=");
        return new Definition.Parameter(name, values.expression());
    }

    @Nullable
    Domain extension() {
        return tokens.accept("+") ? values.set() : null;
    }

    private Definition.@Nullable Hiding hiding() {
        return tokens.at("\\") || tokens.at("@")
                ? new Definition.Hiding(tokens.next().is("@"), values.set())
                : null;
    }

    private Definition.@Nullable Priority priority() {
        return tokens.at("<<") || tokens.at(">>")
                ? new Definition.Priority(tokens.next().is("<<"), values.set())
                : null;
    }

    private List<Definition.Local> locals() {
        List<Definition.Local> locals = new ArrayList<>();
        while (tokens.accept(",")) {
            Token name = definedName();
            List<Label.Index> indices = new ArrayList<>();
            if (tokens.at("[") || tokens.accept(".")) {
                for (Label.Part part : values.label().parts()) {
                    Domain word = new Domain.Enumeration(List.of(new Label(List.of(part), name.at())));
                    indices.add(part instanceof Label.Index index ? index : new Label.Index(null, word));
                }
            }
            tokens.expect("=");
            locals.add(new Definition.Local(name.text(), indices, body(), "", name.at()));
        }
        return locals;
    }

    private Body body() {
        return tokens.nested(() -> {
            if (tokens.accept("(")) {
                return new Body.Choice(tokens.list(this::branch, "|", ")"));
            } else if (tokens.accept("if")) {
                return new Body.Conditional(condition(), body(), tokens.accept("else") ? body() : Body.STOP);
            } else if (!tokens.at(Token.Kind.UPPER)) {
                throw tokens.expected("'(', 'if' or the name of a process");
            }
            List<Composition.Call> steps = new ArrayList<>();
            while (tokens.at(Token.Kind.UPPER)
                    && (tokens.peek(1).is(";") || tokens.peek(1).is("("))) {
                steps.add(call());
                tokens.expect(";");
            }
            return steps.isEmpty() ? reference() : new Body.Sequence(steps, body());
        });
    }

    private Expr condition() {
        Expr condition = values.expression();
        tokens.expect("then");
        return condition;
    }

    private Body reference() {
        Token name = tokens.next();
        Body terminal = TERMINALS.get(name.text());
        if (terminal != null) {
            return terminal;
        }
        List<Expr> indices = new ArrayList<>();
        while (tokens.accept("[")) {
            indices.add(values.expression());
            tokens.expect("]");
        }
        return new Body.Reference(name.text(), indices, name.at());
    }

    private Body.Branch branch() {
        Expr guard = tokens.accept("when") ? values.expression() : null;
        List<Label> actions = new ArrayList<>();
        do {
            actions.add(values.label());
            tokens.expect("->");
        } while (values.atLabel());
        return new Body.Branch(guard, actions, body());
    }

    private Composition.Call call() {
        Token name = tokens.name("a process");
        return new Composition.Call(name.text(), values.arguments(), name.at());
    }

    private Composition composition() {
        return tokens.nested(() -> {
            if (tokens.accept("if")) {
                return new Composition.Conditional(
                        condition(),
                        composition(),
                        tokens.accept("else") ? composition() : new Composition.Parallel(List.of()));
            } else if (tokens.accept("forall")) {
                return new Composition.Replicated(values.ranges(), composition());
            }
            Composition body = prefixed();
            List<Relabel> relabels = values.relabelling();
            return relabels.isEmpty() ? body : new Composition.Relabelled(body, relabels);
        });
    }

    private Composition prefixed() {
        if (values.atLabel()) {
            Label label = values.label();
            if (!tokens.at("::") && !tokens.at(":")) {
                throw tokens.expected("':' or '::'");
            }
            return tokens.next().is("::")
                    ? new Composition.Shared(label, tokens.nested(this::prefixed))
                    : new Composition.Labelled(label, tokens.nested(this::prefixed));
        } else if (tokens.accept("(")) {
            return new Composition.Parallel(tokens.accept(")") ? List.of() : tokens.list(this::composition, "||", ")"));
        }
        return call();
    }
}
