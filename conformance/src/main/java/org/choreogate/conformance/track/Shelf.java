package org.choreogate.conformance.track;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.choreogate.conformance.Key;
import org.jspecify.annotations.Nullable;

/**
 * Conversations that wait for their next message, packed into arrays by their slots in the table. Most differ only in
 * their keys' values and their times, and share all else with a likeness. As objects they would take more room, and
 * the garbage collector would stop all traffic to copy each of them.
 */
final class Shelf {
    /** One with more is likely to have many messages, and each would unpack them all. */
    private static final int MOST_KEYS = 4;

    private static final int SHARED = 256;

    private final PackedKeys keys = new PackedKeys();
    private final @Nullable Conversation[] recent = new Conversation[SHARED];
    private @Nullable Conversation[] likenesses = {};
    private long[] born = {};
    private long[] lastSeen = {};
    private int[] firstKeys = {};

    boolean takes(Conversation conversation) {
        boolean takes = conversation.calls.isEmpty()
                && conversation.timers.isEmpty()
                && conversation.keys.size() <= Math.min(MOST_KEYS, PackedKeys.MOST - keys.size());
        for (int i = 0; takes && i < conversation.keys.size(); i++) {
            takes = PackedKeys.fits(conversation.keys.get(i));
        }
        return takes;
    }

    /** The conversation may serve as a likeness, so it must not change from now on. */
    void put(Conversation conversation) {
        int slot = conversation.slot;
        if (slot >= likenesses.length) {
            int slots = 2 * Integer.highestOneBit(slot);
            likenesses = Arrays.copyOf(likenesses, slots);
            born = Arrays.copyOf(born, slots);
            lastSeen = Arrays.copyOf(lastSeen, slots);
            firstKeys = Arrays.copyOf(firstKeys, slots);
        }
        likenesses[slot] = likenessOf(conversation);
        born[slot] = conversation.born;
        lastSeen[slot] = conversation.lastSeen;
        firstKeys[slot] = 0;
        for (int i = conversation.keys.size() - 1; i >= 0; i--) {
            firstKeys[slot] = keys.add(conversation.keys.get(i), slot, firstKeys[slot]);
        }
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
        return keys.findOwner(key, slot -> keysOf(slot).contains(key));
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
        copy.keys = keysOf(slot);
        return copy;
    }

    void remove(int slot) {
        likenesses[slot] = null;
        keys.removeWithSiblings(firstKeys[slot]);
    }

    /** Lets go of what would keep an old version of the model alive. */
    void forgetLikenesses() {
        Arrays.fill(recent, null);
    }

    private List<Key> keysOf(int slot) {
        List<Key> kinds = Objects.requireNonNull(likenesses[slot]).keys;
        Key[] own = new Key[kinds.size()];
        for (int i = 0, cell = firstKeys[slot]; i < own.length; i++, cell = keys.sibling(cell)) {
            own[i] = new Key(kinds.get(i).scope(), kinds.get(i).type(), keys.value(cell));
        }
        return List.of(own);
    }
}
