package org.choreogate.checker.fsp.text;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.Formula;
import org.choreogate.checker.fsp.syntax.Label;
import org.choreogate.checker.fsp.syntax.Relabel;

/** Writes expressions, sets, labels, relabellings and formulas. */
final class ValuePrinter {
    private ValuePrinter() {}

    static <T> String join(List<T> items, Function<T, String> printer, String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (T item : items) {
            text.add(printer.apply(item));
        }
        return text.toString();
    }

    static String expression(Expr expression) {
        return expression(expression, 0);
    }

    /** An expression for a place where LTSA takes no operator that binds less than {@code +}. */
    static String sum(Expr expression) {
        return expression(expression, Expr.Operator.PLUS.precedence());
    }

    private static String expression(Expr expression, int weakest) {
        int unary = Expr.Operator.TIMES.precedence() + 1;
        if (expression instanceof Expr.Literal literal) {
            return bracket(literal.value() < 0 && weakest > unary, Integer.toString(literal.value()));
        } else if (expression instanceof Expr.Name name) {
            return name.name();
        } else if (expression instanceof Expr.Quoted quoted) {
            return "'" + label(quoted.label());
        } else if (expression instanceof Expr.Unary prefix) {
            return bracket(weakest > unary, prefix.operator() + expression(prefix.operand(), unary + 1));
        } else if (expression instanceof Expr.Binary binary) {
            int precedence = binary.operator().precedence();
            return bracket(
                    precedence < weakest,
                    expression(binary.left(), precedence) + " "
                            + binary.operator().symbol() + " " + expression(binary.right(), precedence + 1));
        } else if (expression instanceof Expr.Size size) {
            return bracket(weakest > unary, "#" + set(size.set()));
        }
        Expr.Element element = (Expr.Element) expression;
        return "@(" + set(element.set()) + ", " + expression(element.index()) + ")";
    }

    private static String bracket(boolean needed, String text) {
        return needed ? "(" + text + ")" : text;
    }

    static String arguments(List<Expr> arguments) {
        return arguments.isEmpty() ? "" : "(" + join(arguments, ValuePrinter::expression, ", ") + ")";
    }

    /** The domain in braces. A name goes in brackets too, where it may be a set, a range or a constant. */
    static String set(Domain domain) {
        if (domain instanceof Domain.Enumeration enumeration) {
            return "{" + join(enumeration.labels(), ValuePrinter::label, ", ") + "}";
        } else if (domain instanceof Domain.Difference difference) {
            return "{" + set(difference.set()) + " \\ " + set(difference.removed()) + "}";
        }
        return "{[" + domain(domain) + "]}";
    }

    /** The domain as it stands in brackets. */
    private static String domain(Domain domain) {
        if (domain instanceof Domain.Value value) {
            return expression(value.value());
        } else if (domain instanceof Domain.Interval interval) {
            return sum(interval.low()) + ".." + sum(interval.high());
        }
        return set(domain);
    }

    static String indices(List<Label.Index> indices) {
        return join(indices, ValuePrinter::index, "");
    }

    private static String index(Label.Index index) {
        return "[" + (index.variable() == null ? "" : index.variable() + ":") + domain(index.domain()) + "]";
    }

    static String label(Label label) {
        StringBuilder text = new StringBuilder();
        for (Label.Part part : label.parts()) {
            if (part instanceof Label.Word word) {
                for (String segment : word.text().split("\\.", -1)) {
                    boolean number = segment.startsWith("-") || Character.isDigit(segment.charAt(0));
                    text.append(number ? "[" + segment + "]" : text.isEmpty() ? segment : "." + segment);
                }
            } else if (part instanceof Label.Index index) {
                if (index.variable() == null && index.domain() instanceof Domain.Enumeration) {
                    text.append(text.isEmpty() ? "" : ".").append(set(index.domain()));
                } else if (index.variable() == null && index.domain() instanceof Domain.Difference difference) {
                    text.append(text.isEmpty() ? "" : ".").append(set(difference.set()));
                    text.append(" \\ ").append(set(difference.removed()));
                } else {
                    text.append(index(index));
                }
            }
        }
        return text.toString();
    }

    static String relabels(List<Relabel> relabels) {
        return "{" + join(relabels, ValuePrinter::relabel, ", ") + "}";
    }

    private static String relabel(Relabel relabel) {
        if (relabel instanceof Relabel.Replicated replicated) {
            return "forall " + indices(replicated.ranges()) + " " + relabels(replicated.relabels());
        }
        Relabel.Pair pair = (Relabel.Pair) relabel;
        return label(pair.replacement()) + "/" + label(pair.old());
    }

    /** Every binary formula is in parentheses, so that no reader needs LTSA's precedence. */
    static String formula(Formula formula) {
        if (formula instanceof Formula.Named named) {
            return named.name() + indices(named.indices()) + arguments(named.arguments());
        } else if (formula instanceof Formula.Actions actions) {
            String labels = label(actions.labels());
            return bracket(labels.startsWith("["), labels);
        } else if (formula instanceof Formula.Rigid rigid) {
            return "rigid (" + expression(rigid.condition()) + ")";
        } else if (formula instanceof Formula.Unary unary) {
            String space = unary.operator() == Formula.Prefix.NEXT ? " " : "";
            return unary.operator().symbol() + space + formula(unary.operand());
        } else if (formula instanceof Formula.Binary binary) {
            return "(" + formula(binary.left()) + " " + binary.operator().symbol() + " " + formula(binary.right())
                    + ")";
        }
        Formula.Quantified quantified = (Formula.Quantified) formula;
        String quantifier = quantified.universal() ? "forall " : "exists ";
        return quantifier + indices(quantified.ranges()) + " " + formula(quantified.body());
    }
}
