package org.choreogate.conformance.track;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.choreogate.conformance.Key;
import org.jspecify.annotations.Nullable;

/**
 * The stored conversations: by key, and in the order of their last messages. Each keeps one slot for as long as it is
 * stored, whether it is an object or lies packed on the {@link Shelf}.
 */
final class Table {
    /** Beyond this many, a conversation forgets the oldest of its keys but the first. */
    private static final int MOST_KEYS = 64;

    final Queue open = new Queue(0);
    /** Those that may have ended or are not judged. They are kept for late messages, and are the first to go. */
    final Queue settled = new Queue(1);

    final Shelf shelf = new Shelf();
    /** Off for an owner that keeps the conversations' objects. */
    boolean packs = true;

    private final Map<Key, Conversation> byKey = new HashMap<>();
    private @Nullable Conversation[] objects = new Conversation[2];
    private int[] older = {0, 1};
    private int[] newer = {0, 1};
    private int used = 2;
    /** The first of the slots that are free again, which are linked through {@link #newer}; or 0. */
    private int free;

    /** A ring of slots, which starts and ends at one that holds no conversation. */
    final class Queue {
        private final int ends;
        int size;

        private Queue(int ends) {
            this.ends = ends;
        }

        @Nullable
        Conversation oldest() {
            return size == 0 ? null : unpack(newer[ends]);
        }

        /** The oldest first. */
        int[] slots() {
            int[] slots = new int[size];
            for (int i = 0, slot = newer[ends]; i < size; i++, slot = newer[slot]) {
                slots[i] = slot;
            }
            return slots;
        }
    }

    @Nullable
    Conversation find(Key key) {
        Conversation found = byKey.get(key);
        int slot = found == null ? shelf.find(key) : 0;
        return slot == 0 ? found : unpack(slot);
    }

    /** The conversation that an earlier message left, as it is now. It is in no queue if it has gone since. */
    Conversation current(Conversation earlier) {
        Conversation whole = earlier.whole();
        if (!whole.wasPacked) {
            return whole;
        }
        Conversation found = find(whole.keys.get(0));
        if (found != null && found.born <= whole.born) {
            return found;
        }
        Conversation gone = whole.twin(whole.born);
        gone.keys = whole.keys;
        gone.queue = null;
        return gone;
    }

    /** What is in the slot, to be read and not changed; null if it is free. */
    @Nullable
    Conversation read(int slot) {
        return shelf.likeness(slot) == null ? objects[slot] : shelf.copy(slot);
    }

    /** As {@link #read}, for a slot in use, and cheaper: the keys and times may be another conversation's. */
    Conversation likeness(int slot) {
        Conversation packed = shelf.likeness(slot);
        return packed == null ? Objects.requireNonNull(objects[slot]) : packed;
    }

    int size() {
        return open.size + settled.size;
    }

    void learn(Conversation conversation, Key key) {
        if (find(key) == conversation) {
            return;
        }
        byKey.put(key, conversation);
        if (!conversation.keys.contains(key)) {
            conversation.keys = Conversation.plus(conversation.keys, key);
            if (conversation.keys.size() > MOST_KEYS) {
                byKey.remove(conversation.keys.get(1), conversation);
                conversation.keys = Conversation.minus(conversation.keys, conversation.keys.get(1));
            }
        }
    }

    /** Makes it the newest of its kind. One without a key lives only as long as its call. */
    void touch(Conversation conversation) {
        if (conversation.keys.isEmpty()) {
            return;
        }
        if (conversation.queue == null) {
            conversation.slot = newSlot();
            conversation.version.users++;
            objects[conversation.slot] = conversation;
        } else {
            unlink(conversation.slot, conversation.queue);
        }
        Queue queue = conversation.isOpen() ? open : settled;
        int slot = conversation.slot;
        conversation.queue = queue;
        older[slot] = older[queue.ends];
        newer[slot] = queue.ends;
        newer[older[slot]] = slot;
        older[queue.ends] = slot;
        queue.size++;
    }

    /** Packs it if it can be packed. The object is then out of date, and is good only for {@link #current}. */
    void rest(Conversation conversation) {
        if (!packs || conversation.queue == null || !shelf.takes(conversation)) {
            return;
        }
        for (Key key : conversation.keys) {
            if (byKey.get(key) != conversation) {
                return; // A later conversation has taken the key over.
            }
        }
        conversation.keys.forEach(byKey::remove);
        conversation.wasPacked = true;
        objects[conversation.slot] = null;
        shelf.put(conversation);
    }

    void remove(Conversation conversation) {
        if (conversation.queue != null) {
            release(conversation.slot, conversation.queue, conversation.version);
            conversation.queue = null;
        }
        conversation.keys.forEach(key -> byKey.remove(key, conversation));
    }

    /** Removes the queue's oldest conversation without unpacking it, if it is packed. */
    boolean removeOldestIfPacked(Queue queue) {
        int slot = newer[queue.ends];
        Conversation likeness = shelf.likeness(slot);
        if (likeness != null) {
            shelf.remove(slot);
            release(slot, queue, likeness.version);
        }
        return likeness != null;
    }

    /** The conversation in a slot that is in use, as an object that may be changed. */
    Conversation unpack(int slot) {
        Conversation conversation = objects[slot];
        if (conversation == null) {
            conversation = shelf.copy(slot);
            shelf.remove(slot);
            objects[slot] = conversation;
            for (Key key : conversation.keys) {
                byKey.put(key, conversation);
            }
        }
        return conversation;
    }

    private int newSlot() {
        if (free != 0) {
            int slot = free;
            free = newer[slot];
            return slot;
        }
        if (used == objects.length) {
            objects = Arrays.copyOf(objects, 2 * used);
            older = Arrays.copyOf(older, 2 * used);
            newer = Arrays.copyOf(newer, 2 * used);
        }
        return used++;
    }

    private void release(int slot, Queue queue, Version version) {
        unlink(slot, queue);
        version.users--;
        objects[slot] = null;
        newer[slot] = free;
        free = slot;
    }

    private void unlink(int slot, Queue queue) {
        newer[older[slot]] = newer[slot];
        older[newer[slot]] = older[slot];
        queue.size--;
    }
}
