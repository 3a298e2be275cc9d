package org.choreogate.bpel.schema.regular;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A regular expression of XML Schema. It matches whole texts, in linear time. Safe for several threads. */
public final class TextPattern {
    private static final int ASCII = 128;

    /** Nested counters can multiply the ways of matching. An enumeration has one for each value. */
    private static final int MAX_AMBIGUITY = 20_000;

    private final Regular<IntPredicate> expression;
    private final Map<Cursor<IntPredicate>, State> states = new ConcurrentHashMap<>();
    private final State start;

    private TextPattern(Regular<IntPredicate> expression) {
        this.expression = expression;
        this.start = state(Cursor.atStartOf(expression));
    }

    /** Matches what any of the expressions does. A malformed one constrains nothing. */
    public static TextPattern anyOf(List<String> expressions) {
        List<Regular<IntPredicate>> parsed = new ArrayList<>();
        for (String expression : expressions) {
            try {
                parsed.add(PatternParser.parse(expression));
            } catch (IllegalArgumentException malformed) {
                parsed.add(new Regular.Repeat<>(new Regular.Leaf<>(character -> true), 0, Regular.UNBOUNDED));
            }
        }
        return new TextPattern(new Regular.Choice<>(parsed));
    }

    public boolean matches(String text) {
        State state = start;
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            state = state.after(text.codePointAt(index));
        }
        return state.accepts;
    }

    public State start() {
        return start;
    }

    /** The classes of characters that it tells apart. */
    public List<IntPredicate> classes() {
        return expression.leaves();
    }

    private State state(Cursor<IntPredicate> cursor) {
        if (cursor.ambiguity() > MAX_AMBIGUITY) {
            throw new TooComplexException("a pattern has too many states");
        }
        return states.computeIfAbsent(cursor, State::new);
    }

    /** A state of the deterministic automaton, which is built as far as it is used. */
    public final class State {
        private final Cursor<IntPredicate> cursor;
        private final boolean accepts;
        private final @Nullable State[] successors = new State[ASCII];

        private State(Cursor<IntPredicate> cursor) {
            this.cursor = cursor;
            this.accepts = cursor.canEnd();
        }

        public State after(int character) {
            State next = character < ASCII ? successors[character] : null;
            if (next == null) {
                next = state(cursor.after(leaf -> leaf.test(character)));
                if (character < ASCII) {
                    successors[character] = next;
                }
            }
            return next;
        }

        public boolean accepts() {
            return accepts;
        }

        public boolean isStuck() {
            return cursor.isStuck();
        }
    }
}
