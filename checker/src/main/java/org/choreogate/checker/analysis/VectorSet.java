package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * Numbers vectors of words in the order in which they are added. The vectors lie in pages that never move once they are
 * full, and an open hash table holds their numbers; the spare high bits of an entry hold more of the hash.
 */
final class VectorSet {
    private static final int WORDS_IN_PAGE = 1 << 18;
    private static final int MOST_SLOTS = 1 << 30;

    private final int width;
    private final int pageShift;
    private final long[] single = new long[1];
    private long[][] pages;
    private int[] table;
    private int size;

    VectorSet(int width) {
        this(width, new long[][] {new long[8 * width]}, new int[16], 0);
    }

    private VectorSet(int width, long[][] pages, int[] table, int size) {
        this.width = width;
        this.pageShift = Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(8, WORDS_IN_PAGE / width)));
        this.pages = pages;
        this.table = table;
        this.size = size;
    }

    /**
     * The vectors so far, for other threads to read while this set grows. They share its arrays, and are safe because
     * they ignore every entry that is newer than they are.
     */
    VectorSet snapshot() {
        return new VectorSet(width, pages, table, size);
    }

    int size() {
        return size;
    }

    long[] page(int number) {
        return pages[number >>> pageShift];
    }

    /** Where the vector starts in its {@link #page}. */
    int offset(int number) {
        return (number & ((1 << pageShift) - 1)) * width;
    }

    /** For a width of one. */
    long get(int number) {
        return page(number)[offset(number)];
    }

    /** For a width of one. */
    int add(long word) {
        single[0] = word;
        return add(single, 0, hash(single, 0));
    }

    int hash(long[] vector, int offset) {
        long hash = vector[offset];
        for (int word = 1; word < width; word++) {
            hash = HashCommon.mix(hash) + vector[offset + word];
        }
        hash = (hash ^ (hash >>> 31)) * 0xBF58476D1CE4E5B9L;
        return (int) (((hash ^ (hash >>> 29)) * 0x94D049BB133111EBL) >>> 32);
    }

    /** Reads the hash's slot. A loop of these lets the processor wait for many cache misses at once. */
    int touch(int hash) {
        return table[hash & (table.length - 1)];
    }

    /** The vector's number, or a negative one. */
    int find(long[] vector, int offset, int hash) {
        int[] entries = table;
        int mask = entries.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            int entry = entries[slot];
            if (entry == 0) {
                return ~slot;
            }
            int number = (entry & mask) - 1;
            if (((entry ^ hash) & ~mask) == 0 && number < size && same(page(number), offset(number), vector, offset)) {
                return number;
            }
        }
    }

    boolean same(long[] one, int oneOffset, long[] other, int otherOffset) {
        return width == 1
                ? one[oneOffset] == other[otherOffset]
                : Arrays.equals(one, oneOffset, oneOffset + width, other, otherOffset, otherOffset + width);
    }

    void copy(long[] from, int fromOffset, long[] to, int toOffset) {
        if (width == 1) {
            to[toOffset] = from[fromOffset];
        } else {
            System.arraycopy(from, fromOffset, to, toOffset, width);
        }
    }

    /** The vector's number, which is the former size if it is new. */
    int add(long[] vector, int offset, int hash) {
        int found = find(vector, offset, hash);
        if (found >= 0) {
            return found;
        }
        if (offset(size) == 0 || offset(size) == pages[0].length) {
            makeRoom();
        }
        copy(vector, offset, page(size), offset(size));
        table[~found] = (hash & -table.length) | ++size;
        if (size > table.length / 5 * 4) {
            growTable();
        }
        return size - 1;
    }

    private void makeRoom() {
        int page = size >>> pageShift;
        if (page > 0) {
            long[][] more = Arrays.copyOf(pages, page + 1);
            more[page] = new long[width << pageShift];
            pages = more;
        } else if (size > 0) {
            pages = new long[][] {Arrays.copyOf(pages[0], pages[0].length * 2)};
        }
    }

    private void growTable() {
        if (table.length == MOST_SLOTS) {
            throw new LimitReached(Limit.MEMORY);
        }
        int[] entries = new int[table.length * 2];
        int mask = entries.length - 1;
        int[] hashes = new int[Math.min(size, 256)];
        for (int start = 0; start < size; start += hashes.length) {
            int count = Math.min(hashes.length, size - start);
            for (int index = 0; index < count; index++) {
                hashes[index] = hash(page(start + index), offset(start + index));
                single[0] += entries[hashes[index] & mask];
            }
            for (int index = 0; index < count; index++) {
                int slot = hashes[index] & mask;
                while (entries[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                entries[slot] = (hashes[index] & ~mask) | (start + index + 1);
            }
        }
        table = entries;
    }
}
