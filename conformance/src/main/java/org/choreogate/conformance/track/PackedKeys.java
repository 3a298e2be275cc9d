package org.choreogate.conformance.track;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntPredicate;
import org.choreogate.conformance.Key;

/** A hash table of short key values, without an object for any. Each lies in a numbered cell; cell 0 means none. */
final class PackedKeys {
    /** Room for a UUID with a prefix, after a byte for the length. */
    private static final int TEXT_BYTES = 48;

    static final int MOST = Integer.highestOneBit(Integer.MAX_VALUE / TEXT_BYTES) - 1;

    /** Senders choose the keys, so they must not be able to tell which of them collide. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private byte[] texts = new byte[TEXT_BYTES];
    private int[] hashes = {0};
    private int[] owners = {0};
    private int[] siblings = {0};
    /** Chains the cells whose hashes end alike, and also the free ones. */
    private int[] next = {0};

    private int[] firsts = {0};
    private int used = 1;
    private int free;
    private int size;

    static boolean fits(Key key) {
        String value = key.value();
        int bits = 0;
        for (int i = 0; i < value.length(); i++) {
            bits |= value.charAt(i);
        }
        return value.length() < TEXT_BYTES && bits <= 0xFF;
    }

    int size() {
        return size;
    }

    /** @param sibling the cell of the owner's next key */
    int add(Key key, int owner, int sibling) {
        int cell = newCell();
        byte[] text = key.value().getBytes(StandardCharsets.ISO_8859_1);
        texts[cell * TEXT_BYTES] = (byte) text.length;
        System.arraycopy(text, 0, texts, cell * TEXT_BYTES + 1, text.length);
        hashes[cell] = hash(key);
        owners[cell] = owner;
        siblings[cell] = sibling;
        link(cell);
        size++;
        return cell;
    }

    /** The first owner of a key with this one's hash that passes the test, or 0. */
    int findOwner(Key key, IntPredicate hasKey) {
        int hash = hash(key);
        for (int cell = firsts[hash & (firsts.length - 1)]; cell != 0; cell = next[cell]) {
            if (hashes[cell] == hash && hasKey.test(owners[cell])) {
                return owners[cell];
            }
        }
        return 0;
    }

    String value(int cell) {
        return new String(texts, cell * TEXT_BYTES + 1, texts[cell * TEXT_BYTES], StandardCharsets.ISO_8859_1);
    }

    int sibling(int cell) {
        return siblings[cell];
    }

    void removeWithSiblings(int first) {
        for (int cell = first; cell != 0; cell = siblings[cell]) {
            unlink(cell);
            next[cell] = free;
            free = cell;
            size--;
        }
    }

    private int hash(Key key) {
        long hash = (seed + key.scope().hashCode()) * 31 + key.type().hashCode();
        String value = key.value();
        for (int i = 0; i < value.length(); i++) {
            hash = (hash ^ (hash >>> 29) ^ value.charAt(i)) * 0x9E37_79B9_7F4A_7C15L;
        }
        return (int) (hash >>> 32);
    }

    private void link(int cell) {
        int chain = hashes[cell] & (firsts.length - 1);
        next[cell] = firsts[chain];
        firsts[chain] = cell;
    }

    private void unlink(int cell) {
        int chain = hashes[cell] & (firsts.length - 1);
        if (firsts[chain] == cell) {
            firsts[chain] = next[cell];
            return;
        }
        int before = firsts[chain];
        while (next[before] != cell) {
            before = next[before];
        }
        next[before] = next[cell];
    }

    private int newCell() {
        if (free != 0) {
            int cell = free;
            free = next[cell];
            return cell;
        }
        if (used == hashes.length) {
            texts = Arrays.copyOf(texts, 2 * used * TEXT_BYTES);
            hashes = Arrays.copyOf(hashes, 2 * used);
            owners = Arrays.copyOf(owners, 2 * used);
            siblings = Arrays.copyOf(siblings, 2 * used);
            next = new int[2 * used];
            firsts = new int[4 * used];
            for (int cell = 1; cell < used; cell++) {
                link(cell);
            }
        }
        return used++;
    }
}
