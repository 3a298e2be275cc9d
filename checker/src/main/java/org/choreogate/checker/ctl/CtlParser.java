package org.choreogate.checker.ctl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a query, in the usual notation or in UPPAAL's. */
public final class CtlParser {
    private static final int MOST_TOKENS = 2_000;
    private static final Pattern TOKEN = Pattern.compile("[AE](?:\\[]|<>)|-->|<->|->|&&?|\\|\\|?|[!()\\[\\]]"
            + "|\"(?:[^\"]|\"\")*+\"|(?:[\\p{L}\\p{N}\\p{M}_.@]|-(?!-?>))++");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}\\p{M}_.@-]*(?<!-)");
    private static final Map<String, String> SYNONYMS =
            Map.of("not", "!", "and", "&", "&&", "&", "or", "|", "||", "|", "imply", "->", "implies", "->");

    /** These take all that follows them. */
    private static final Map<String, String> LOOSE = Map.of("A[]", "AG", "A<>", "AF", "E[]", "EG", "E<>", "EF");

    private static final Set<String> PREFIXES = Set.of("AG", "AF", "AX", "EG", "EF", "EX");
    private static final Set<String> KEYWORDS = Set.of("A", "E", "U", "W", "true", "false");

    private final String text;
    private final UnaryOperator<String> atoms;
    private final List<MatchResult> tokens = new ArrayList<>();
    private int next;

    /** Where the last operator ended whose operand has no brackets, so that a reader may think it goes on. */
    private int looseEnd = -1;

    private CtlParser(String text, UnaryOperator<String> atoms) {
        this.text = text;
        this.atoms = atoms;
        Matcher token = TOKEN.matcher(text);
        for (int at = 0; at < text.length(); ) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (!token.region(at, text.length()).lookingAt()) {
                throw new CtlException("column " + (at + 1) + ": "
                        + (text.charAt(at) == '"'
                                ? "the quote is not closed"
                                : Character.toString(text.codePointAt(at)) + " has no meaning outside quotes"));
            } else if (tokens.size() == MOST_TOKENS) {
                throw new CtlException("it has more than " + MOST_TOKENS + " names and operators");
            } else {
                tokens.add(token.toMatchResult());
                at = token.end();
            }
        }
    }

    /**
     * @param atoms gives the atom for a name, or throws
     * @throws CtlException if the text is no formula
     */
    public static Ctl parse(String text, UnaryOperator<String> atoms) {
        CtlParser parser = new CtlParser(text, atoms);
        Ctl formula = parser.formula();
        if (parser.next < parser.tokens.size()) {
            throw parser.expected("an operator or the end");
        }
        return formula;
    }

    /** A name as it must be typed. */
    public static String quote(String name) {
        boolean isReserved = KEYWORDS.contains(name) || PREFIXES.contains(name) || SYNONYMS.containsKey(name);
        return WORD.matcher(name).matches() && !isReserved ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private Ctl formula() {
        Ctl left = implication();
        if (infix("-->")) {
            return temporal("AG", Ctl.implies(left, temporal("AF", implication())));
        } else if (infix("<->")) {
            Ctl right = implication();
            return new Ctl.And(Ctl.implies(left, right), Ctl.implies(right, left));
        }
        return left;
    }

    private Ctl implication() {
        Ctl left = conjunction();
        while (infix("|")) {
            left = Ctl.or(left, conjunction());
        }
        return infix("->") ? Ctl.implies(left, implication()) : left;
    }

    private Ctl conjunction() {
        Ctl left = unary();
        while (infix("&")) {
            left = new Ctl.And(left, unary());
        }
        return left;
    }

    private Ctl unary() {
        int first = next;
        String token = peek(next++);
        if (token.equals("!")) {
            return new Ctl.Not(unary());
        } else if (token.equals("(")) {
            Ctl inner = formula();
            expect(")");
            return inner;
        } else if (token.equals("true") || token.equals("false")) {
            return token.equals("true") ? new Ctl.True() : new Ctl.Not(new Ctl.True());
        }
        Ctl formula;
        if (PREFIXES.contains(token)) {
            formula = temporal(token, unary());
            looseEnd = List.of(")", "]").contains(peek(next - 1)) ? looseEnd : next;
        } else if (LOOSE.containsKey(token)) {
            formula = temporal(LOOSE.getOrDefault(token, ""), formula());
        } else if (token.equals("A") || token.equals("E")) {
            formula = until(token.equals("A"));
        } else if (token.startsWith("\"")) {
            formula = new Ctl.Atom(
                    atoms.apply(token.substring(1, token.length() - 1).replace("\"\"", "\"")));
        } else if (WORD.matcher(token).lookingAt() && !KEYWORDS.contains(token)) {
            formula = new Ctl.Atom(atoms.apply(token));
        } else {
            next = first;
            throw expected("a name or a formula");
        }
        return new Ctl.Written(
                text.substring(tokens.get(first).start(), tokens.get(next - 1).end()), formula);
    }

    private Ctl until(boolean isUniversal) {
        boolean isRound = peek(next).equals("(");
        expect(isRound ? "(" : "[");
        Ctl condition = formula();
        boolean isWeak = peek(next).equals("W");
        expect(isWeak ? "W" : "U");
        Ctl goal = formula();
        expect(isRound ? ")" : "]");
        if (!isUniversal) {
            Ctl strong = new Ctl.Until(condition, goal);
            return isWeak ? Ctl.or(strong, new Ctl.Always(condition)) : strong;
        }
        Ctl missed = new Ctl.Not(goal);
        Ctl weak = new Ctl.Not(new Ctl.Until(missed, new Ctl.And(new Ctl.Not(condition), missed)));
        return isWeak ? weak : new Ctl.And(weak, temporal("AF", goal));
    }

    private static Ctl temporal(String operator, Ctl operand) {
        return switch (operator) {
            case "EX" -> new Ctl.Next(operand);
            case "EF" -> new Ctl.Until(new Ctl.True(), operand);
            case "EG" -> new Ctl.Always(operand);
            case "AX" -> new Ctl.Not(temporal("EX", new Ctl.Not(operand)));
            case "AF" -> new Ctl.Not(temporal("EG", new Ctl.Not(operand)));
            default -> new Ctl.Not(temporal("EF", new Ctl.Not(operand)));
        };
    }

    /** Textbooks read {@code AG a -> b} one way and UPPAAL the other, and one of the two is true for no good reason. */
    private boolean infix(String operator) {
        if (!peek(next).equals(operator)) {
            return false;
        }
        int right = next + 1;
        while (peek(right).equals("!") || peek(right).equals("(")) {
            right++;
        }
        boolean joinsTwoQueries = operator.length() == 1
                && (PREFIXES.contains(peek(right)) || peek(right).matches("[AE]"));
        if (looseEnd == next && !joinsTwoQueries) {
            throw new CtlException(place() + "brackets must show how far the operator before " + operator
                    + " reaches, as in AG (a " + operator + " b) or (AG a) " + operator + " b");
        }
        next++;
        return true;
    }

    private String peek(int index) {
        String token = index < tokens.size() ? tokens.get(index).group() : "";
        return SYNONYMS.getOrDefault(token, token);
    }

    private void expect(String token) {
        if (!peek(next).equals(token)) {
            throw expected(token);
        }
        next++;
    }

    private CtlException expected(String what) {
        return new CtlException(place() + "expected " + what + ", and found "
                + (next < tokens.size() ? tokens.get(next).group() : "the end"));
    }

    private String place() {
        return "column " + (1 + (next < tokens.size() ? tokens.get(next).start() : text.length())) + ": ";
    }
}
