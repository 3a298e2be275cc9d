package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Packs a state into words: each component has a field of bits for its own state, and no field spans two words. */
final class Layout {
    /** Words in a state; at least one. */
    final int width;

    private final int[] firstPlace;
    private final int[] words;
    private final int[] shifts;
    private final long[] masks;
    private final IntArrayList firstOfWord = IntArrayList.of(0);

    Layout(Tables tables) {
        firstPlace = tables.firstPlace;
        words = new int[tables.size()];
        shifts = new int[words.length];
        masks = new long[words.length];
        int used = 0;
        for (int component = 0; component < words.length; component++) {
            int bits =
                    Integer.SIZE - Integer.numberOfLeadingZeros(firstPlace[component + 1] - firstPlace[component] - 1);
            if (used + bits > Long.SIZE) {
                firstOfWord.add(component);
                used = 0;
            }
            words[component] = firstOfWord.size() - 1;
            shifts[component] = used;
            masks[component] = ((1L << bits) - 1) << used;
            used += bits;
        }
        width = firstOfWord.size();
        firstOfWord.add(words.length);
    }

    int word(int component) {
        return words[component];
    }

    /** The component's bits within its word. */
    long mask(int component) {
        return masks[component];
    }

    /** The first component of a word; {@code first(word + 1)} is one past its last. */
    int first(int word) {
        return firstOfWord.getInt(word);
    }

    /** The component's word with only its own field set. */
    long field(int component, int place) {
        return (long) (place - firstPlace[component]) << shifts[component];
    }

    int place(int component, long word) {
        return firstPlace[component] + (int) ((word & masks[component]) >>> shifts[component]);
    }

    long with(long word, int component, int place) {
        return (word & ~masks[component]) | field(component, place);
    }

    /** Each component's place in the state that starts at the offset. */
    int[] unpack(long[] state, int offset, int[] places) {
        for (int component = 0; component < places.length; component++) {
            places[component] = place(component, state[offset + words[component]]);
        }
        return places;
    }
}
