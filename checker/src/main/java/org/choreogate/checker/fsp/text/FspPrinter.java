package org.choreogate.checker.fsp.text;

import static org.choreogate.checker.fsp.text.ValuePrinter.expression;
import static org.choreogate.checker.fsp.text.ValuePrinter.indices;
import static org.choreogate.checker.fsp.text.ValuePrinter.join;
import static org.choreogate.checker.fsp.text.ValuePrinter.label;
import static org.choreogate.checker.fsp.text.ValuePrinter.set;
import static org.choreogate.checker.fsp.text.ValuePrinter.sum;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.choreogate.checker.fsp.syntax.Body;
import org.choreogate.checker.fsp.syntax.Composition;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.Specification;

/** Writes FSP that LTSA loads. */
public final class FspPrinter {
    private static final int WIDTH = 100;
    private static final String INDENT = "\n    ";

    private FspPrinter() {}

    public static String print(Specification specification) {
        StringBuilder text = new StringBuilder();
        boolean afterProcess = false;
        for (Definition definition : specification.definitions()) {
            boolean process = definition instanceof Definition.Behaviour;
            text.append((process || afterProcess) && !text.isEmpty() ? "\n" : "");
            text.append(definition(definition)).append('\n');
            afterProcess = process;
        }
        return text.toString();
    }

    private static String definition(Definition definition) {
        String name = definition.name();
        if (definition instanceof Definition.Behaviour process) {
            return process(process);
        } else if (definition instanceof Definition.Constant constant) {
            return "const " + name + " = " + sum(constant.value());
        } else if (definition instanceof Definition.Values values) {
            return values.values() instanceof Domain.Interval range
                    ? "range " + name + " = " + sum(range.low()) + ".." + sum(range.high())
                    : "set " + name + " = " + set(values.values());
        } else if (definition instanceof Definition.Progress progress) {
            Domain condition = progress.condition();
            return "progress " + name + indices(progress.indices()) + " = "
                    + (condition == null ? "" : "if " + set(condition) + " then ") + set(progress.actions());
        } else if (definition instanceof Definition.Fluent fluent) {
            Expr initially = fluent.initially();
            return "fluent " + name + indices(fluent.indices()) + " = <" + label(fluent.initiating()) + ", "
                    + label(fluent.terminating()) + ">" + (initially == null ? "" : " initially " + sum(initially));
        }
        Definition.Assertion assertion = (Definition.Assertion) definition;
        Domain extension = assertion.extension();
        String formula = ValuePrinter.formula(assertion.formula());
        return "assert " + name + parameters(assertion.parameters()) + " = "
                + (extension == null ? formula : "(" + formula + ") + " + set(extension));
    }

    private static String process(Definition.Behaviour process) {
        StringBuilder text = new StringBuilder(comment(process.comment()));
        for (Definition.Modifier modifier : Definition.Modifier.values()) {
            text.append(process.modifiers().contains(modifier) ? modifier.keyword() + " " : "");
        }
        text.append(process instanceof Definition.Composite ? "||" : "");
        text.append(process.name()).append(parameters(process.parameters())).append(" = ");
        if (process instanceof Definition.Primitive primitive) {
            text.append(body(primitive.body()));
            for (Definition.Local local : primitive.locals()) {
                text.append(",\n").append(comment(local.comment()));
                text.append(local.name()).append(indices(local.indices()));
                text.append(" = ").append(body(local.body()));
            }
            Domain extension = primitive.extension();
            if (extension instanceof Domain.Enumeration labels) {
                text.append(INDENT + "+ {").append(fill(labels.labels(), ValuePrinter::label, ","));
                text.append('}');
            } else if (extension != null) {
                text.append(INDENT + "+ ").append(set(extension));
            }
            if (!primitive.relabels().isEmpty()) {
                text.append(INDENT + "/ ").append(ValuePrinter.relabels(primitive.relabels()));
            }
        } else if (process instanceof Definition.Composite composite) {
            text.append(composition(composite.body()));
            Definition.Priority priority = composite.priority();
            if (priority != null) {
                text.append(priority.high() ? " << " : " >> ").append(set(priority.labels()));
            }
        }
        Definition.Hiding hiding = process.hiding();
        if (hiding != null) {
            text.append(hiding.keeps() ? " @ " : " \\ ").append(set(hiding.labels()));
        }
        return text.append('.').toString();
    }

    /** Each line gets its own marker, and no control character is left that some reader could end a line at. */
    private static String comment(String comment) {
        return comment.lines()
                .map(line -> ("// " + line.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ")).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    private static String parameters(List<Definition.Parameter> parameters) {
        return parameters.isEmpty()
                ? ""
                : "(" + join(parameters, each -> each.name() + "=" + expression(each.byDefault()), ", ") + ")";
    }

    /** Joins items, and starts a new line where one would get too long. */
    private static <T> String fill(List<T> items, Function<T, String> printer, String separator) {
        StringBuilder text = new StringBuilder();
        int lineStart = 0;
        for (T item : items) {
            String next = printer.apply(item);
            if (!text.isEmpty()) {
                boolean wraps = text.length() - lineStart + next.length() > WIDTH;
                lineStart = wraps ? text.length() : lineStart;
                text.append(separator).append(wraps ? INDENT : " ");
            }
            text.append(next);
        }
        return text.toString();
    }

    private static String body(Body body) {
        if (body instanceof Body.Reference reference) {
            return reference.name() + join(reference.indices(), index -> "[" + expression(index) + "]", "");
        } else if (body instanceof Body.Choice choice) {
            List<String> branches =
                    choice.branches().stream().map(FspPrinter::branch).toList();
            String line = String.join(" | ", branches);
            return branches.isEmpty()
                    ? "STOP"
                    : "(" + (line.length() <= WIDTH ? line : String.join(INDENT + "| ", branches)) + ")";
        } else if (body instanceof Body.Conditional conditional) {
            return conditional(conditional.condition(), body(conditional.then()), body(conditional.otherwise()));
        } else if (body instanceof Body.Sequence sequence) {
            return join(sequence.steps(), step -> composition(step) + "; ", "") + body(sequence.then());
        }
        return ((Body.Terminal) body).name();
    }

    /** The {@code else} is always written, so that none can attach to another {@code if}. */
    private static String conditional(Expr condition, String then, String otherwise) {
        return "if (" + expression(condition) + ") then " + then + " else " + otherwise;
    }

    private static String branch(Body.Branch branch) {
        Expr guard = branch.guard();
        return (guard == null ? "" : "when (" + expression(guard) + ") ")
                + join(branch.actions(), action -> label(action) + " -> ", "")
                + body(branch.then());
    }

    private static String composition(Composition composition) {
        if (composition instanceof Composition.Call call) {
            return call.name() + ValuePrinter.arguments(call.arguments());
        } else if (composition instanceof Composition.Parallel parallel) {
            return "(" + fill(parallel.parts(), FspPrinter::composition, " ||") + ")";
        } else if (composition instanceof Composition.Labelled labelled) {
            return label(labelled.prefix()) + ":" + operand(labelled.body(), 0);
        } else if (composition instanceof Composition.Shared shared) {
            return label(shared.prefixes()) + "::" + operand(shared.body(), 1);
        } else if (composition instanceof Composition.Relabelled relabelled) {
            return operand(relabelled.body(), 2) + " / " + ValuePrinter.relabels(relabelled.relabels());
        } else if (composition instanceof Composition.Replicated replicated) {
            String body = composition(replicated.body());
            return "forall " + indices(replicated.ranges()) + (body.startsWith("[") ? " (" + body + ")" : " " + body);
        }
        Composition.Conditional choice = (Composition.Conditional) composition;
        return conditional(choice.condition(), composition(choice.then()), composition(choice.otherwise()));
    }

    /** Labelling binds at 1, sharing at 2 and all else at 3. What binds more weakly than allowed gets parentheses. */
    private static String operand(Composition operand, int allowed) {
        boolean closed = operand instanceof Composition.Call || operand instanceof Composition.Parallel;
        int binding = operand instanceof Composition.Labelled ? 1 : operand instanceof Composition.Shared ? 2 : 3;
        return closed || binding <= allowed ? composition(operand) : "(" + composition(operand) + ")";
    }
}
