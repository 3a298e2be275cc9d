package org.choreogate.bpel.schema.regular;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.bpel.schema.regular.Regular.All;
import org.choreogate.bpel.schema.regular.Regular.Leaf;
import org.choreogate.bpel.schema.regular.Regular.Repeat;
import org.jspecify.annotations.Nullable;

/** A state of matching a {@link Regular}. Matching never backtracks, and no automaton is built in advance. */
public final class Cursor<L> {
    private final Set<Rest<L>> rests;

    private Cursor(Set<Rest<L>> rests) {
        this.rests = rests;
    }

    public static <L> Cursor<L> atStartOf(Regular<L> expression) {
        return new Cursor<>(Set.of(new Rest<>(expression, 0, new Rest<L>(Regular.empty(), 0, null))));
    }

    /** The state after one symbol, given the leaves that match it. */
    public Cursor<L> after(Predicate<L> matches) {
        Set<Rest<L>> next = new LinkedHashSet<>();
        for (Rest<L> rest : rests) {
            rest.expand((leaf, after) -> {
                if (matches.test(leaf)) {
                    next.add(after);
                }
            });
        }
        return new Cursor<>(next);
    }

    /** Each leaf that can match next, with the state after it. */
    public Map<L, Cursor<L>> moves() {
        Map<L, Cursor<L>> moves = new LinkedHashMap<>();
        for (Rest<L> rest : rests) {
            rest.expand((leaf, after) -> moves.computeIfAbsent(leaf, unused -> new Cursor<>(new LinkedHashSet<>()))
                    .rests
                    .add(after));
        }
        return moves;
    }

    public Cursor<L> or(Cursor<L> other) {
        Set<Rest<L>> both = new LinkedHashSet<>(rests);
        both.addAll(other.rests);
        return new Cursor<>(both);
    }

    public boolean canEnd() {
        for (Rest<L> rest : rests) {
            if (rest.expand((leaf, after) -> {})) {
                return true;
            }
        }
        return false;
    }

    /** In how many ways the input so far can have been matched. The work of each step grows with it. */
    public int ambiguity() {
        return rests.size();
    }

    /** Whether the input so far has already been rejected. */
    public boolean isStuck() {
        return rests.isEmpty();
    }

    /** An expression for the inputs that may still follow. */
    public Regular<L> remainder() {
        List<Regular<L>> ways = new ArrayList<>();
        for (Rest<L> first : rests) {
            List<Regular<L>> parts = new ArrayList<>();
            for (Rest<L> rest = first; rest != null; rest = rest.next) {
                parts.add(rest.remainder());
            }
            ways.add(new Regular.Sequence<>(parts));
        }
        return new Regular.Choice<>(ways);
    }

    /**
     * A repetition of one leaf that is under way.
     *
     * @param alike how many more rounds leave it with the same options as now
     */
    public record Run<L>(L leaf, int alike) {}

    public Optional<Run<L>> run() {
        if (rests.size() == 1 && only().node instanceof Repeat<L> repeat && repeat.body() instanceof Leaf<L> leaf) {
            int done = only().done;
            int threshold = done < repeat.min() ? repeat.min() : repeat.max();
            return Optional.of(
                    new Run<>(leaf.symbol(), threshold == Regular.UNBOUNDED ? threshold : threshold - done - 1));
        }
        return Optional.empty();
    }

    /** The state after some more rounds of the {@link #run()}, at most those that are alike. */
    public Cursor<L> skip(int rounds) {
        Rest<L> rest = only();
        boolean endless =
                rest.node instanceof Repeat<L> repeat && repeat.max() == Regular.UNBOUNDED && rest.done >= repeat.min();
        return endless ? this : new Cursor<>(Set.of(new Rest<>(rest.node, rest.done + rounds, rest.next)));
    }

    public boolean isInAnyOrder() {
        return rests.size() == 1 && only().node instanceof All<L>;
    }

    /** This state in an {@link All}, with the items that the input cannot hold any more ruled out. */
    public Cursor<L> limitedTo(Predicate<L> possible) {
        Rest<L> rest = only();
        BitSet taken = (BitSet) rest.taken.clone();
        List<Regular<L>> items = rest.node.items();
        for (int index = taken.nextClearBit(0); index < items.size(); index = taken.nextClearBit(index + 1)) {
            Regular<L> item = items.get(index);
            if (!item.anyLeaf(possible)) {
                if (!atStartOf(item).canEnd()) {
                    return new Cursor<>(Set.of(new Rest<>(item, 0, rest.next)));
                }
                taken.set(index);
            }
        }
        return new Cursor<>(Set.of(new Rest<>(rest.node, 0, taken, rest.next)));
    }

    private Rest<L> only() {
        return rests.iterator().next();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cursor<?> cursor && rests.equals(cursor.rests);
    }

    @Override
    public int hashCode() {
        return rests.hashCode();
    }
}
