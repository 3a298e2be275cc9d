package org.choreogate.translator.chart.text;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Element;

/** Reads Z.120's expressions over chart names, such as {@code Login seq (Buy alt empty)}. */
final class Z120References {
    private static final List<String> WEAKEST_FIRST = List.of("alt", "par", "seq");

    private Z120References() {}

    static List<Element> expression(Z120Tokens tokens, int depth) {
        return operation(tokens, 0, depth);
    }

    private static List<Element> operation(Z120Tokens tokens, int level, int depth) {
        if (level == WEAKEST_FIRST.size()) {
            return operand(tokens, depth);
        }
        Position position = tokens.position();
        String operator = WEAKEST_FIRST.get(level);
        List<List<Element>> operands = new ArrayList<>();
        do {
            operands.add(operation(tokens, level + 1, depth));
        } while (tokens.accept(operator));
        if (operands.size() == 1 || operator.equals("seq")) {
            return operands.stream().flatMap(List::stream).toList();
        }
        return List.of(
                operator.equals("alt")
                        ? new Element.Choice(operands, position)
                        : new Element.Parallel(operands, position));
    }

    static List<Element> operand(Z120Tokens tokens, int depth) {
        Position position = tokens.position();
        if (depth == Element.DEEPEST) {
            throw new ChartException(position, "the expression nests more than " + Element.DEEPEST + " deep");
        } else if (tokens.accept("(")) {
            List<Element> inner = expression(tokens, depth + 1);
            tokens.expect(")");
            return inner;
        } else if (tokens.accept("opt")) {
            return List.of(new Element.Choice(List.of(operand(tokens, depth + 1), List.of()), position));
        } else if (tokens.accept("loop")) {
            Element.Loop rounds = rounds(tokens);
            return List.of(new Element.Loop(rounds.least(), rounds.most(), operand(tokens, depth + 1), position));
        } else if (tokens.peek(0).equals("exc") || tokens.peek(0).equals("expr")) {
            throw tokens.unsupported();
        }
        return tokens.accept("empty") ? List.of() : List.of(new Element.Reference(tokens.name(), position));
    }

    /** A loop without a body. Where no bounds are written, it runs at least once. */
    static Element.Loop rounds(Z120Tokens tokens) {
        Position position = tokens.position();
        if (!tokens.accept("<")) {
            return new Element.Loop(1, OptionalInt.empty(), List.of(), position);
        }
        OptionalInt least = bound(tokens);
        OptionalInt most = tokens.accept(",") ? bound(tokens) : least;
        tokens.expect(">");
        if (least.isEmpty()) {
            throw new ChartException(position, "a loop that never ends is not supported; use a high-level chart");
        }
        return new Element.Loop(least.getAsInt(), most, List.of(), position);
    }

    private static OptionalInt bound(Z120Tokens tokens) {
        if (tokens.accept("inf")) {
            return OptionalInt.empty();
        } else if (!tokens.peek(0).matches("[0-9]{1,9}")) {
            throw tokens.unexpected("a number or 'inf'");
        }
        return OptionalInt.of(Integer.parseInt(tokens.name()));
    }
}
