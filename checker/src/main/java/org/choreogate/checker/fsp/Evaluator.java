package org.choreogate.checker.fsp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Domain;
import org.choreogate.checker.fsp.syntax.Expr;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.fsp.syntax.Label;
import org.choreogate.checker.fsp.syntax.Place;
import org.choreogate.checker.fsp.syntax.Relabel;

/** Gives expressions, sets and labels their values. */
final class Evaluator {
    final Budget budget = new Budget();
    private final Map<String, Value> constants = new HashMap<>();
    private final Map<String, List<Value>> domains = new HashMap<>();
    private final Map<String, Place> places = new HashMap<>();

    /** One label of several, and the scope with the variables that chose it. */
    record Expansion(String label, Scope scope) {
        /** The name of an indexed definition for these indices. */
        String name(String definition) {
            return label.isEmpty() ? definition : definition + "." + label;
        }
    }

    void define(Definition.Constant constant) {
        if (constants.put(constant.name(), value(constant.value(), Scope.EMPTY)) != null) {
            throw definedTwice(constant.name(), constant.at());
        }
    }

    void define(Definition.Values values) {
        if (domains.put(values.name(), values(values.values(), Scope.EMPTY)) != null) {
            throw definedTwice(values.name(), values.at());
        }
    }

    static FspException definedTwice(String name, Place at) {
        return new FspException(at, name + " is defined twice");
    }

    /** Where the label was first written, among those that were evaluated. */
    Optional<Place> placeOf(String label) {
        return Optional.ofNullable(places.get(label));
    }

    /** Binds parameters to the arguments, or to their defaults if there are none. */
    Scope bind(String name, List<Definition.Parameter> parameters, List<Value> arguments, Place at) {
        if (!arguments.isEmpty() && arguments.size() != parameters.size()) {
            throw new FspException(at, name + " takes " + parameters.size() + " arguments, not " + arguments.size());
        }
        Scope scope = Scope.EMPTY;
        for (int i = 0; i < parameters.size(); i++) {
            Definition.Parameter parameter = parameters.get(i);
            Value value = arguments.isEmpty() ? value(parameter.byDefault(), scope) : arguments.get(i);
            scope = scope.with(parameter.name(), value);
        }
        return scope;
    }

    List<Value> arguments(List<Expr> expressions, Scope scope) {
        List<Value> values = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            values.add(value(expression, scope));
        }
        return values;
    }

    boolean holds(Expr condition, Scope scope) {
        return number(condition, scope) != 0;
    }

    Value value(Expr expression, Scope scope) {
        if (expression instanceof Expr.Literal literal) {
            return Value.of(literal.value());
        } else if (expression instanceof Expr.Name name) {
            Value value = scope.find(name.name());
            value = value == null ? constants.get(name.name()) : value;
            if (value == null) {
                String problem = domains.containsKey(name.name()) ? " has several values" : " is not defined";
                throw new FspException(name.at(), name.name() + problem);
            }
            return value;
        } else if (expression instanceof Expr.Quoted quoted) {
            List<Expansion> labels =
                    expand(quoted.label().parts(), scope, quoted.label().at());
            if (labels.size() != 1) {
                throw new FspException(quoted.label().at(), "a quoted label must be one label, not a set");
            }
            return Value.of(labels.get(0).label());
        } else if (expression instanceof Expr.Unary unary) {
            int operand = number(unary.operand(), scope);
            int negated = operand > 0 ? 0 : 1;
            return Value.of(unary.operator() == '!' ? negated : unary.operator() == '-' ? -operand : operand);
        } else if (expression instanceof Expr.Binary binary) {
            return Value.of(apply(binary, scope));
        } else if (expression instanceof Expr.Size size) {
            return Value.of(values(size.set(), scope).size());
        }
        Expr.Element element = (Expr.Element) expression;
        List<Value> values = values(element.set(), scope);
        int index = number(element.index(), scope);
        if (index < 0 || index >= values.size()) {
            throw new FspException(element.at(), "a set of " + values.size() + " has no element " + index);
        }
        return values.get(index);
    }

    private int number(Expr expression, Scope scope) {
        Value value = value(expression, scope);
        if (value.isNumber()) {
            return value.number();
        }
        Place at = expression instanceof Expr.Name name
                ? name.at()
                : expression instanceof Expr.Quoted quoted ? quoted.label().at() : ((Expr.Element) expression).at();
        throw new FspException(at, "a number is needed here, but this is the label " + value.text());
    }

    private int apply(Expr.Binary binary, Scope scope) {
        Expr.Operator operator = binary.operator();
        if (operator == Expr.Operator.EQUAL || operator == Expr.Operator.UNEQUAL) {
            boolean equal = value(binary.left(), scope)
                    .text()
                    .equals(value(binary.right(), scope).text());
            return equal == (operator == Expr.Operator.EQUAL) ? 1 : 0;
        }
        int left = number(binary.left(), scope);
        if (operator == (left == 0 ? Expr.Operator.AND : Expr.Operator.OR)) {
            return left == 0 ? 0 : 1;
        }
        int right = number(binary.right(), scope);
        if (right == 0 && (operator == Expr.Operator.DIVIDE || operator == Expr.Operator.REMAINDER)) {
            throw new FspException(binary.at(), "division by zero");
        }
        return switch (operator) {
            case OR, AND -> right == 0 ? 0 : 1;
            case BIT_OR -> left | right;
            case BIT_XOR -> left ^ right;
            case BIT_AND -> left & right;
            case LESS -> left < right ? 1 : 0;
            case AT_MOST -> left <= right ? 1 : 0;
            case GREATER -> left > right ? 1 : 0;
            case AT_LEAST -> left >= right ? 1 : 0;
            case SHIFT_LEFT -> left << right;
            case SHIFT_RIGHT -> left >> right;
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            case DIVIDE -> left / right;
            case REMAINDER -> left % right;
            case EQUAL, UNEQUAL -> throw new AssertionError(operator);
        };
    }

    private List<Value> values(Domain domain, Scope scope) {
        if (domain instanceof Domain.Value single) {
            List<Value> named = single.value() instanceof Expr.Name name ? domains.get(name.name()) : null;
            return named == null ? List.of(value(single.value(), scope)) : named;
        }
        List<Value> values = new ArrayList<>();
        if (domain instanceof Domain.Interval interval) {
            int low = number(interval.low(), scope);
            int high = number(interval.high(), scope);
            if (low > high) {
                throw new FspException(interval.at(), "the range " + low + ".." + high + " is empty");
            }
            budget.spend((long) high - low + 1, interval.at());
            for (long value = low; value <= high; value++) {
                values.add(Value.of((int) value));
            }
        } else {
            for (String label : labels(domain, scope)) {
                values.add(Value.of(label));
            }
        }
        return values;
    }

    /** The values as labels, in the order in which they are written. */
    Set<String> labels(Domain domain, Scope scope) {
        Set<String> labels = new LinkedHashSet<>();
        if (domain instanceof Domain.Enumeration enumeration) {
            for (Label label : enumeration.labels()) {
                for (Expansion expansion : expand(label, scope)) {
                    labels.add(expansion.label());
                }
            }
        } else if (domain instanceof Domain.Difference difference) {
            labels.addAll(labels(difference.set(), scope));
            labels.removeAll(labels(difference.removed(), scope));
        } else {
            List<Value> values = values(domain, scope);
            if (domain instanceof Domain.Value single && single.value() instanceof Expr.Name name) {
                budget.spend(values.size(), name.at());
            }
            for (Value value : values) {
                labels.add(value.text());
            }
        }
        return labels;
    }

    Set<String> labels(Label label, Scope scope) {
        return labels(new Domain.Enumeration(List.of(label)), scope);
    }

    List<Expansion> expand(Label label, Scope scope) {
        List<Expansion> expansions = expand(label.parts(), scope, label.at());
        if (label.at().line() > 0) {
            for (Expansion expansion : expansions) {
                places.putIfAbsent(expansion.label(), label.at());
            }
        }
        return expansions;
    }

    /** With no parts, the one expansion is the empty label. */
    List<Expansion> expand(List<? extends Label.Part> parts, Scope scope, Place at) {
        if (scope.isEmpty() && parts.size() == 1 && parts.get(0) instanceof Label.Word word) {
            return List.of(new Expansion(word.text(), scope));
        }
        List<Expansion> expansions = List.of(new Expansion("", scope));
        for (Label.Part part : parts) {
            List<Expansion> longer = new ArrayList<>();
            for (Expansion start : expansions) {
                if (part instanceof Label.Word word) {
                    longer.add(new Expansion(budget.join(start.label(), word.text(), at), start.scope()));
                } else if (part instanceof Label.Index index) {
                    String variable = index.variable();
                    List<Value> values = values(index.domain(), start.scope());
                    budget.spend(Math.max(0, values.size() - 1), at);
                    for (Value value : values) {
                        Scope bound =
                                variable == null ? start.scope() : start.scope().with(variable, value);
                        longer.add(new Expansion(budget.join(start.label(), value.text(), at), bound));
                    }
                }
            }
            expansions = longer;
        }
        budget.spend(parts.isEmpty() ? 0 : 1, at);
        return expansions;
    }

    /** The new labels for each old one. */
    Map<String, Set<String>> relation(List<Relabel> relabels, Scope scope, Place at) {
        Map<String, Set<String>> relation = new HashMap<>();
        relate(relabels, scope, at, relation);
        return relation;
    }

    private void relate(List<Relabel> relabels, Scope scope, Place at, Map<String, Set<String>> relation) {
        for (Relabel relabel : relabels) {
            if (relabel instanceof Relabel.Pair pair) {
                for (Expansion replacement : expand(pair.replacement(), scope)) {
                    for (String old : labels(pair.old(), replacement.scope())) {
                        budget.spend(1, at);
                        relation.computeIfAbsent(old, key -> new LinkedHashSet<>())
                                .add(replacement.label());
                    }
                }
            } else if (relabel instanceof Relabel.Replicated replicated) {
                for (Expansion each : expand(replicated.ranges(), scope, at)) {
                    relate(replicated.relabels(), each.scope(), at, relation);
                }
            }
        }
    }
}
