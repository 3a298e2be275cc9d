package org.choreogate.bpel.schema.regular;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A regular expression whose leaves each match one symbol. */
public sealed interface Regular<L> {
    int UNBOUNDED = Integer.MAX_VALUE;

    record Leaf<L>(L symbol) implements Regular<L> {}

    record Sequence<L>(List<Regular<L>> items) implements Regular<L> {}

    record Choice<L>(List<Regular<L>> items) implements Regular<L> {}

    /** Every item once, in any order. */
    record All<L>(List<Regular<L>> items) implements Regular<L> {}

    record Repeat<L>(Regular<L> body, int min, int max) implements Regular<L> {
        @Override
        public List<Regular<L>> items() {
            return List.of(body);
        }
    }

    static <L> Regular<L> empty() {
        return new Sequence<>(List.of());
    }

    static <L> Regular<L> repeat(Regular<L> body, int min, int max) {
        if (max == 0) {
            return empty();
        }
        return min == 1 && max == 1 ? body : new Repeat<>(body, min, max);
    }

    /** The expressions directly inside this one. */
    default List<Regular<L>> items() {
        return List.of();
    }

    default boolean anyLeaf(Predicate<L> test) {
        for (Regular<L> item : items()) {
            if (item.anyLeaf(test)) {
                return true;
            }
        }
        return this instanceof Leaf<L> leaf && test.test(leaf.symbol());
    }

    /** Every leaf, from left to right. */
    default List<L> leaves() {
        List<L> leaves = new ArrayList<>();
        collect(this, leaves);
        return leaves;
    }

    private static <L> void collect(Regular<L> expression, List<L> leaves) {
        if (expression instanceof Leaf<L> leaf) {
            leaves.add(leaf.symbol());
        }
        for (Regular<L> item : expression.items()) {
            collect(item, leaves);
        }
    }
}
