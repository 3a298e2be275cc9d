package org.choreogate.conformance.track;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.choreogate.conformance.Key;
import org.jspecify.annotations.Nullable;

/**
 * Conversations that wait for their next message, packed into arrays by their slots in the table. Most differ only in
 * their key's value and their times, and share all else with a likeness. As objects they would take four times the
 * room, and the garbage collector would stop all traffic to copy each of them.
 */
final class Shelf {
    /** Room for a UUID with a prefix, after a byte for the length. */
    private static final int TEXT_BYTES = 48;

    private static final int MOST_SLOTS = Integer.MAX_VALUE / TEXT_BYTES / 2;
    private static final int SHARED = 256;

    /** Senders choose the keys, so they must not be able to tell which of them collide. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private final @Nullable Conversation[] recent = new Conversation[SHARED];
    private @Nullable Conversation[] likenesses = {};
    private long[] born = {};
    private long[] lastSeen = {};
    private byte[] texts = {};
    private int[] hashes = {};
    /** Chains of slots with the same low bits in their hash. Slot 0 is never used, and ends a chain. */
    private int[] next = {};

    private int[] firsts = {0};

    static boolean takes(Conversation conversation) {
        if (conversation.keys.size() != 1
                || !conversation.calls.isEmpty()
                || !conversation.timers.isEmpty()
                || conversation.slot >= MOST_SLOTS) {
            return false;
        }
        String value = conversation.keys.get(0).value();
        int bits = 0;
        for (int i = 0; i < value.length(); i++) {
            bits |= value.charAt(i);
        }
        return value.length() < TEXT_BYTES && bits <= 0xFF;
    }

    /** The conversation may serve as a likeness, so it must not change from now on. */
    void put(Conversation conversation) {
        int slot = conversation.slot;
        if (slot >= likenesses.length) {
            grow(2 * Integer.highestOneBit(slot));
        }
        Key key = conversation.keys.get(0);
        byte[] text = key.value().getBytes(StandardCharsets.ISO_8859_1);
        texts[slot * TEXT_BYTES] = (byte) text.length;
        System.arraycopy(text, 0, texts, slot * TEXT_BYTES + 1, text.length);
        likenesses[slot] = likenessOf(conversation);
        born[slot] = conversation.born;
        lastSeen[slot] = conversation.lastSeen;
        hashes[slot] = hash(key);
        link(slot);
    }

    private Conversation likenessOf(Conversation conversation) {
        int place = Arrays.hashCode(conversation.history) & (SHARED - 1);
        Conversation known = recent[place];
        if (known != null && known.isLike(conversation)) {
            return known;
        }
        recent[place] = conversation;
        return conversation;
    }

    /** The slot of the conversation with this key, or 0. */
    int find(Key key) {
        int hash = hash(key);
        int slot = firsts[hash & (firsts.length - 1)];
        while (slot != 0 && !(hashes[slot] == hash && key(slot).equals(key))) {
            slot = next[slot];
        }
        return slot;
    }

    /** What the slot's conversation shares with others, or null if none is packed there. */
    @Nullable
    Conversation likeness(int slot) {
        return slot < likenesses.length ? likenesses[slot] : null;
    }

    Conversation copy(int slot) {
        Conversation copy = Objects.requireNonNull(likenesses[slot]).twin(born[slot]);
        copy.slot = slot;
        copy.lastSeen = lastSeen[slot];
        copy.keys = List.of(key(slot));
        return copy;
    }

    void remove(int slot) {
        likenesses[slot] = null;
        int chain = hashes[slot] & (firsts.length - 1);
        if (firsts[chain] == slot) {
            firsts[chain] = next[slot];
            return;
        }
        int before = firsts[chain];
        while (next[before] != slot) {
            before = next[before];
        }
        next[before] = next[slot];
    }

    /** Lets go of what would keep an old version of the model alive. */
    void forgetLikenesses() {
        Arrays.fill(recent, null);
    }

    private Key key(int slot) {
        Key kind = Objects.requireNonNull(likenesses[slot]).keys.get(0);
        int start = slot * TEXT_BYTES;
        return new Key(kind.scope(), kind.type(), new String(texts, start + 1, texts[start], StandardCharsets.ISO_8859_1));
    }

    private int hash(Key key) {
        long hash = seed + key.scope().hashCode();
        String value = key.value();
        for (int i = 0; i < value.length(); i++) {
            hash = (hash ^ (hash >>> 29) ^ value.charAt(i)) * 0x9E37_79B9_7F4A_7C15L;
        }
        return (int) (hash >>> 32);
    }

    private void link(int slot) {
        int chain = hashes[slot] & (firsts.length - 1);
        next[slot] = firsts[chain];
        firsts[chain] = slot;
    }

    private void grow(int slots) {
        likenesses = Arrays.copyOf(likenesses, slots);
        born = Arrays.copyOf(born, slots);
        lastSeen = Arrays.copyOf(lastSeen, slots);
        texts = Arrays.copyOf(texts, slots * TEXT_BYTES);
        hashes = Arrays.copyOf(hashes, slots);
        next = new int[slots];
        firsts = new int[2 * slots];
        for (int slot = 1; slot < slots; slot++) {
            if (likenesses[slot] != null) {
                link(slot);
            }
        }
    }
}
