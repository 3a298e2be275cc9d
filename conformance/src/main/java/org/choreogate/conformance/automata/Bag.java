package org.choreogate.conformance.automata;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable multiset of small numbers. */
final class Bag {
    static final Bag EMPTY = new Bag(new int[0]);

    /** Member and count in turn, by member. No count is zero. */
    private final int[] pairs;

    private Bag(int[] pairs) {
        this.pairs = pairs;
    }

    static Bag of(List<Integer> pairs) {
        return new Bag(pairs.stream().mapToInt(Integer::intValue).toArray());
    }

    List<Integer> toList() {
        return Arrays.stream(pairs).boxed().toList();
    }

    /** How many different members it has. */
    int size() {
        return pairs.length / 2;
    }

    int member(int index) {
        return pairs[2 * index];
    }

    int countAt(int index) {
        return pairs[2 * index + 1];
    }

    int count(int member) {
        int at = seek(member);
        return at < pairs.length && pairs[at] == member ? pairs[at + 1] : 0;
    }

    int largestCount() {
        return IntStream.range(0, size()).map(this::countAt).max().orElse(0);
    }

    /** Adds the member this often, or takes it out that often if the number is negative. */
    Bag plus(int member, int times) {
        int at = seek(member);
        int before = count(member);
        int after = Math.max(0, before + times);
        int rest = before == 0 ? at : at + 2;
        int[] changed = Arrays.copyOf(pairs, at + (after == 0 ? 0 : 2) + pairs.length - rest);
        if (after > 0) {
            changed[at] = member;
            changed[at + 1] = after;
        }
        System.arraycopy(pairs, rest, changed, changed.length - (pairs.length - rest), pairs.length - rest);
        return new Bag(changed);
    }

    private int seek(int member) {
        int at = 0;
        while (at < pairs.length && pairs[at] < member) {
            at += 2;
        }
        return at;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bag bag && Arrays.equals(pairs, bag.pairs);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int value : pairs) {
            hash = (hash + value + 1) * 0x9E3779B1;
        }
        return hash;
    }
}
