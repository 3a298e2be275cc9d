package org.choreogate.bpel.schema.regular;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Reads the regular expressions of XML Schema Part 2, appendix F. */
final class PatternParser {
    private static final int MAX_NESTING = 100;

    private final String text;
    private int index;

    private PatternParser(String text) {
        this.text = text;
    }

    /** @throws IllegalArgumentException if the text is no such expression */
    static Regular<IntPredicate> parse(String text) {
        PatternParser parser = new PatternParser(text);
        Regular<IntPredicate> expression = parser.branches(0);
        require(parser.index == text.length());
        return expression;
    }

    private Regular<IntPredicate> branches(int depth) {
        require(depth < MAX_NESTING);
        List<Regular<IntPredicate>> branches = new ArrayList<>();
        do {
            List<Regular<IntPredicate>> pieces = new ArrayList<>();
            while (index < text.length() && !at("|") && !at(")")) {
                pieces.add(quantified(atom(depth)));
            }
            branches.add(new Regular.Sequence<>(pieces));
        } while (take("|"));
        return new Regular.Choice<>(branches);
    }

    private Regular<IntPredicate> atom(int depth) {
        if (take("(")) {
            Regular<IntPredicate> group = branches(depth + 1);
            require(take(")"));
            return group;
        }
        if (take("[")) {
            return new Regular.Leaf<>(characterGroup(depth));
        }
        if (take(".")) {
            return new Regular.Leaf<>(character -> character != '\n' && character != '\r');
        }
        require(!at("?") && !at("*") && !at("+"));
        return new Regular.Leaf<>(atClassEscape() ? classEscape() : between(character(), -1));
    }

    private Regular<IntPredicate> quantified(Regular<IntPredicate> atom) {
        if (take("?")) {
            return Regular.repeat(atom, 0, 1);
        }
        if (take("*")) {
            return Regular.repeat(atom, 0, Regular.UNBOUNDED);
        }
        if (take("+")) {
            return Regular.repeat(atom, 1, Regular.UNBOUNDED);
        }
        if (!take("{")) {
            return atom;
        }
        String[] bounds = upToBrace().split(",", -1);
        int min = Integer.parseInt(bounds[0]);
        String last = bounds[bounds.length - 1];
        int max = last.isEmpty() ? Regular.UNBOUNDED : Integer.parseInt(last);
        require(0 <= min && min <= max);
        return Regular.repeat(atom, min, max);
    }

    private IntPredicate characterGroup(int depth) {
        require(depth < MAX_NESTING);
        boolean negated = take("^");
        List<IntPredicate> members = new ArrayList<>();
        while (!at("]") && !at("-[")) {
            if (atClassEscape()) {
                members.add(classEscape());
            } else {
                int first = character();
                members.add(between(first, !at("-]") && !at("-[") && take("-") ? character() : -1));
            }
        }
        IntPredicate group = character -> negated != members.stream().anyMatch(member -> member.test(character));
        if (take("-[")) {
            group = group.and(characterGroup(depth + 1).negate());
        }
        require(take("]"));
        return group;
    }

    /** @param last the end of the range, or -1 for a single character */
    private static IntPredicate between(int first, int last) {
        return character -> first <= character && character <= Math.max(first, last);
    }

    private boolean atClassEscape() {
        return at("\\") && index + 1 < text.length() && "sSiIcCdDwWpP".indexOf(text.charAt(index + 1)) >= 0;
    }

    private IntPredicate classEscape() {
        char letter = text.charAt(index + 1);
        index += 2;
        IntPredicate members =
                switch (Character.toLowerCase(letter)) {
                    case 's' -> character -> " \t\n\r".indexOf(character) >= 0;
                    case 'i' -> PatternParser::startsName;
                    case 'c' -> PatternParser::continuesName;
                    case 'd' -> Character::isDigit;
                    case 'w' -> javaClass("[^\\p{P}\\p{Z}\\p{C}]");
                    default -> {
                        require(take("{"));
                        yield javaClass("\\p{" + upToBrace().replaceFirst("^Is", "In") + "}");
                    }
                };
        return Character.isUpperCase(letter) ? members.negate() : members;
    }

    private static IntPredicate javaClass(String expression) {
        Pattern pattern = Pattern.compile(expression);
        return character -> pattern.matcher(Character.toString(character)).matches();
    }

    private static boolean startsName(int character) {
        return Character.isLetter(character) || character == '_' || character == ':';
    }

    private static boolean continuesName(int character) {
        return startsName(character)
                || "-.\u00b7".indexOf(character) >= 0
                || (character > 0xFF && Character.isUnicodeIdentifierPart(character))
                || Character.isDigit(character);
    }

    private int character() {
        boolean escaped = take("\\");
        require(index < text.length());
        int character = text.codePointAt(index);
        index += Character.charCount(character);
        int control = escaped ? "nrt".indexOf(character) : -1;
        return control < 0 ? character : "\n\r\t".charAt(control);
    }

    private String upToBrace() {
        int start = index;
        index = text.indexOf('}', start) + 1;
        require(index > 0);
        return text.substring(start, index - 1);
    }

    private boolean at(String token) {
        return text.startsWith(token, index);
    }

    private boolean take(String token) {
        boolean found = at(token);
        index += found ? token.length() : 0;
        return found;
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException("Malformed pattern");
        }
    }
}
