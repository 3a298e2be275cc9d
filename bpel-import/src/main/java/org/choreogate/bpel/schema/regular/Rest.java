package org.choreogate.bpel.schema.regular;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.choreogate.bpel.schema.regular.Regular.All;
import org.choreogate.bpel.schema.regular.Regular.Choice;
import org.choreogate.bpel.schema.regular.Regular.Leaf;
import org.choreogate.bpel.schema.regular.Regular.Repeat;
import org.choreogate.bpel.schema.regular.Regular.Sequence;
import org.jspecify.annotations.Nullable;

/**
 * What is left to match: a partly matched expression, and then the rest of those around it. Expressions are compared
 * by identity, so that a comparison costs no more than the depth of nesting.
 */
final class Rest<L> {
    private static final BitSet NOTHING_TAKEN = new BitSet();

    final Regular<L> node;

    /** The items of a sequence, or the rounds of a repetition, that are done. */
    final int done;

    /** The items of an {@link All} that are done. Never changed after construction. */
    final BitSet taken;

    final @Nullable Rest<L> next;
    private final int hash;

    Rest(Regular<L> node, int done, @Nullable Rest<L> next) {
        this(node, done, NOTHING_TAKEN, next);
    }

    Rest(Regular<L> node, int done, BitSet taken, @Nullable Rest<L> next) {
        this.node = node;
        this.done = done;
        this.taken = taken;
        this.next = next;
        this.hash = ((System.identityHashCode(node) * 31 + done) * 31 + taken.hashCode()) * 31 + Objects.hashCode(next);
    }

    /** Reports each leaf that can match next with what is then left, and tells whether the input may end here. */
    boolean expand(BiConsumer<L, Rest<L>> moves) {
        for (Rest<L> rest = this; rest.next != null; rest = rest.next) {
            if (!expand(rest.node, rest.done, rest.taken, rest.next, moves)) {
                return false;
            }
        }
        return true;
    }

    private static <L> boolean expand(Regular<L> node, Rest<L> next, BiConsumer<L, Rest<L>> moves) {
        return expand(node, 0, NOTHING_TAKEN, next, moves);
    }

    private static <L> boolean expand(
            Regular<L> node, int done, BitSet taken, Rest<L> next, BiConsumer<L, Rest<L>> moves) {
        if (node instanceof Leaf<L> leaf) {
            moves.accept(leaf.symbol(), next);
            return false;
        }
        if (node instanceof Repeat<L> repeat) {
            // Past the minimum of an endless repetition, all rounds are alike.
            int rounds = repeat.max() == Regular.UNBOUNDED ? Math.min(done + 1, repeat.min()) : done + 1;
            Rest<L> after = rounds == repeat.max() ? next : new Rest<>(node, rounds, next);
            return expand(repeat.body(), after, moves) || done >= repeat.min();
        }
        List<Regular<L>> items = node.items();
        if (node instanceof Sequence<L>) {
            for (int index = done; index < items.size(); index++) {
                Rest<L> after = index + 1 == items.size() ? next : new Rest<>(node, index + 1, next);
                if (!expand(items.get(index), after, moves)) {
                    return false;
                }
            }
            return true;
        }
        if (node instanceof Choice<L>) {
            boolean optional = false;
            for (Regular<L> item : items) {
                optional |= expand(item, next, moves);
            }
            return optional;
        }
        boolean optional = true;
        for (int index = taken.nextClearBit(0); index < items.size(); index = taken.nextClearBit(index + 1)) {
            BitSet more = (BitSet) taken.clone();
            more.set(index);
            optional &= expand(items.get(index), new Rest<>(node, 0, more, next), moves);
        }
        return optional;
    }

    /** What is left of {@link #node} alone. */
    Regular<L> remainder() {
        List<Regular<L>> items = node.items();
        if (node instanceof Repeat<L> repeat) {
            int max = repeat.max() == Regular.UNBOUNDED ? Regular.UNBOUNDED : repeat.max() - done;
            return new Repeat<>(repeat.body(), Math.max(0, repeat.min() - done), max);
        }
        if (node instanceof All<L>) {
            return new All<>(IntStream.range(0, items.size())
                    .filter(index -> !taken.get(index))
                    .mapToObj(items::get)
                    .toList());
        }
        return node instanceof Sequence<L> ? new Sequence<>(items.subList(done, items.size())) : node;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Rest<?> rest
                        && hash == rest.hash
                        && node == rest.node
                        && done == rest.done
                        && taken.equals(rest.taken)
                        && Objects.equals(next, rest.next));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
