package org.choreogate.bpel.xpath;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Term;

/** An XPath 1.0 expression as it is written, but for white space, parentheses and abbreviated steps. */
public sealed interface XPath {
    /** The expressions directly inside this one, predicates included. */
    default List<XPath> children() {
        return List.of();
    }

    /** The expressions of one kind at or below this one, outermost first. */
    default <T extends XPath> List<T> all(Class<T> kind) {
        List<T> found = new ArrayList<>();
        if (kind.isInstance(this)) {
            found.add(kind.cast(this));
        }
        for (XPath child : children()) {
            found.addAll(child.all(kind));
        }
        return found;
    }

    /** A spelling that parses to an equal expression. */
    String text();

    private static String bracketed(List<XPath> predicates) {
        StringBuilder text = new StringBuilder();
        predicates.forEach(
                predicate -> text.append('[').append(predicate.text()).append(']'));
        return text.toString();
    }

    private static String primary(XPath expression) {
        return expression instanceof LocationPath ? "(" + expression.text() + ")" : expression.text();
    }

    record Literal(String value) implements XPath {
        @Override
        public String text() {
            return value.contains("'") ? '"' + value + '"' : "'" + value + "'";
        }
    }

    record Numeral(double value) implements XPath {
        @Override
        public String text() {
            return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        }
    }

    /** @param name all that follows the dollar sign, so {@code order.payload} for a part */
    record Reference(String name) implements XPath {
        /** The name before the first dot. */
        public String variable() {
            int dot = name.indexOf('.');
            return dot < 0 ? name : name.substring(0, dot);
        }

        public Optional<String> part() {
            int dot = name.indexOf('.');
            return dot < 0 ? Optional.empty() : Optional.of(name.substring(dot + 1));
        }

        @Override
        public String text() {
            return "$" + name;
        }
    }

    /** @param prefix empty for a function of the core library */
    record Call(String prefix, String name, List<XPath> arguments) implements XPath {
        @Override
        public List<XPath> children() {
            return arguments;
        }

        /** An argument, if it is there and is a string literal. */
        public Optional<String> literal(int index) {
            return index < arguments.size() && arguments.get(index) instanceof Literal literal
                    ? Optional.of(literal.value())
                    : Optional.empty();
        }

        @Override
        public String text() {
            return (prefix.isEmpty() ? name : prefix + ":" + name)
                    + arguments.stream().map(XPath::text).collect(Collectors.joining(",", "(", ")"));
        }
    }

    /** A unary minus is a subtraction from zero. */
    record Binary(Term.Operator operator, XPath left, XPath right) implements XPath {
        @Override
        public List<XPath> children() {
            return List.of(left, right);
        }

        @Override
        public String text() {
            return "(" + primary(left) + " " + operator.symbol() + " " + right.text() + ")";
        }
    }

    record Union(XPath left, XPath right) implements XPath {
        @Override
        public List<XPath> children() {
            return List.of(left, right);
        }

        @Override
        public String text() {
            return "(" + left.text() + "|" + right.text() + ")";
        }
    }

    /** A variable, call or parenthesised expression with at least one predicate. */
    record Filter(XPath subject, List<XPath> predicates) implements XPath {
        @Override
        public List<XPath> children() {
            return Stream.concat(Stream.of(subject), predicates.stream()).toList();
        }

        @Override
        public String text() {
            return "(" + subject.text() + ")" + bracketed(predicates);
        }
    }

    /**
     * Steps from an expression, or else a location path in the narrow sense: from the root or the context node.
     *
     * @param absolute whether it begins with a slash; it then has no start
     */
    record LocationPath(Optional<XPath> start, boolean absolute, List<Step> steps) implements XPath {
        @Override
        public List<XPath> children() {
            return Stream.concat(start.stream(), steps.stream().flatMap(step -> step.predicates().stream()))
                    .toList();
        }

        @Override
        public String text() {
            String before = start.map(expression -> primary(expression) + "/").orElse(absolute ? "/" : "");
            return before + steps.stream().map(Step::text).collect(Collectors.joining("/"));
        }
    }

    /** @param test a name with its prefix, a wildcard, or a node type such as {@code text()} */
    record Step(String axis, String test, List<XPath> predicates) {
        String text() {
            String before = axis.equals("child") ? "" : axis.equals("attribute") ? "@" : axis + "::";
            return before + test + bracketed(predicates);
        }
    }
}
