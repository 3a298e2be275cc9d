package org.choreogate.bpel.xpath;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Term;
import org.jspecify.annotations.Nullable;

/** Parses XPath 1.0 by recursive descent. Whether a name is an operator follows from where it stands. */
public final class XPathParser {
    /** The deepest syntax tree. Each operator in a chain adds a level, and each bracket adds several. */
    private static final int MAXIMUM_DEPTH = 400;

    private static final int BRACKET_DEPTH = 4;

    /** From the weakest to the strongest; where one symbol begins another, the longer comes first. */
    private static final List<List<Term.Operator>> PRECEDENCE = List.of(
            List.of(Term.Operator.OR),
            List.of(Term.Operator.AND),
            List.of(Term.Operator.EQUAL, Term.Operator.NOT_EQUAL),
            List.of(
                    Term.Operator.LESS_OR_EQUAL,
                    Term.Operator.LESS,
                    Term.Operator.GREATER_OR_EQUAL,
                    Term.Operator.GREATER),
            List.of(Term.Operator.PLUS, Term.Operator.MINUS),
            List.of(Term.Operator.TIMES, Term.Operator.DIVIDE, Term.Operator.MODULO));

    private static final Set<String> NODE_TYPES = Set.of("node", "text", "comment", "processing-instruction");
    private static final XPath.Step DESCENDANTS = new XPath.Step("descendant-or-self", "node()", List.of());

    private final Scanner input;
    private int depth;

    private XPathParser(String text) {
        input = new Scanner(text);
    }

    public static XPath parse(String text) throws XPathException {
        XPathParser parser = new XPathParser(text);
        XPath expression = parser.expression();
        if (!parser.input.atEnd()) {
            throw parser.input.expected("an operator");
        }
        return expression;
    }

    /** The expression, unless the text is not XPath 1.0. */
    public static Optional<XPath> tryParse(String text) {
        try {
            return Optional.of(parse(text));
        } catch (XPathException e) {
            return Optional.empty();
        }
    }

    private XPath expression() throws XPathException {
        int outer = depth;
        deepen(BRACKET_DEPTH);
        XPath expression = binary(0);
        depth = outer;
        return expression;
    }

    private void deepen(int levels) throws XPathException {
        depth += levels;
        if (depth > MAXIMUM_DEPTH) {
            throw new XPathException("the expression is nested too deeply");
        }
    }

    private XPath binary(int level) throws XPathException {
        if (level == PRECEDENCE.size()) {
            return unary();
        }
        int outer = depth;
        XPath left = binary(level + 1);
        for (Term.Operator operator = operator(level); operator != null; operator = operator(level)) {
            deepen(1);
            left = new XPath.Binary(operator, left, binary(level + 1));
        }
        depth = outer;
        return left;
    }

    private Term.@Nullable Operator operator(int level) {
        for (Term.Operator operator : PRECEDENCE.get(level)) {
            if (input.take(operator.symbol())) {
                return operator;
            }
        }
        return null;
    }

    private XPath unary() throws XPathException {
        if (input.take("-")) {
            deepen(1);
            return new XPath.Binary(Term.Operator.MINUS, new XPath.Numeral(0), unary());
        }
        XPath union = path();
        while (input.take("|")) {
            deepen(1);
            union = new XPath.Union(union, path());
        }
        return union;
    }

    private XPath path() throws XPathException {
        Optional<XPath> start = primary();
        if (start.isPresent()) {
            List<XPath> predicates = predicates();
            start = predicates.isEmpty() ? start : Optional.of(new XPath.Filter(start.get(), predicates));
            if (!input.sees("/")) {
                return start.get();
            }
        }
        boolean absolute = start.isEmpty() && input.sees("/");
        List<XPath.Step> steps = new ArrayList<>();
        if (!input.sees("/")) {
            steps.add(step());
        }
        while (input.sees("/")) {
            if (input.take("//")) {
                steps.add(DESCENDANTS);
            } else if (input.take("/") && absolute && steps.isEmpty() && !input.seesStep()) {
                break;
            }
            if (steps.size() > MAXIMUM_DEPTH) {
                throw new XPathException("the path goes down too deeply");
            }
            steps.add(step());
        }
        return new XPath.LocationPath(start, absolute, List.copyOf(steps));
    }

    private Optional<XPath> primary() throws XPathException {
        if (input.take("$")) {
            return Optional.of(new XPath.Reference(input.qualifiedName()));
        }
        if (input.take("(")) {
            XPath inner = expression();
            input.require(")");
            return Optional.of(inner);
        }
        if (input.seesLiteral()) {
            return Optional.of(new XPath.Literal(input.literal()));
        }
        if (input.seesNumber()) {
            return Optional.of(new XPath.Numeral(input.number()));
        }
        if (input.seesName()) {
            int before = input.mark();
            String name = input.qualifiedName();
            if (!NODE_TYPES.contains(name) && input.take("(")) {
                return Optional.of(call(name));
            }
            input.reset(before);
        }
        return Optional.empty();
    }

    private XPath call(String name) throws XPathException {
        List<XPath> arguments = new ArrayList<>();
        if (!input.sees(")")) {
            do {
                arguments.add(expression());
            } while (input.take(","));
        }
        input.require(")");
        int colon = name.indexOf(':');
        return new XPath.Call(name.substring(0, Math.max(colon, 0)), name.substring(colon + 1), List.copyOf(arguments));
    }

    private XPath.Step step() throws XPathException {
        if (input.take("..")) {
            return new XPath.Step("parent", "node()", List.of());
        }
        if (input.take(".")) {
            return new XPath.Step("self", "node()", List.of());
        }
        String axis = input.take("@") ? "attribute" : "child";
        String test = nameTest();
        if (input.take("::")) {
            axis = test;
            test = nameTest();
        }
        if (NODE_TYPES.contains(test) && input.take("(")) {
            test += "(" + (input.seesLiteral() ? new XPath.Literal(input.literal()).text() : "") + ")";
            input.require(")");
        }
        return new XPath.Step(axis, test, predicates());
    }

    private String nameTest() throws XPathException {
        if (input.take("*")) {
            return "*";
        }
        String name = input.qualifiedName();
        return input.take(":*") ? name + ":*" : name;
    }

    private List<XPath> predicates() throws XPathException {
        List<XPath> predicates = new ArrayList<>();
        while (input.take("[")) {
            predicates.add(expression());
            input.require("]");
        }
        return List.copyOf(predicates);
    }
}
