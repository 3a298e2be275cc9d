package org.choreogate.conformance.track;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.conformance.Key;
import org.jspecify.annotations.Nullable;

/** The stored conversations: by key, and in the order of their last messages. */
final class Table {
    /** Beyond this many, a conversation forgets the oldest of its keys but the first. */
    private static final int MOST_KEYS = 64;

    final Queue open = new Queue();
    /** Those that may have ended or are not judged. They are kept for late messages, and are the first to go. */
    final Queue settled = new Queue();

    private final Map<Key, Conversation> byKey = new HashMap<>();

    /** A list that is linked through its conversations. */
    static final class Queue {
        @Nullable
        Conversation oldest;

        @Nullable
        Conversation newest;

        int size;

        List<Conversation> toList() {
            List<Conversation> all = new ArrayList<>(size);
            for (Conversation next = oldest; next != null; next = next.newer) {
                all.add(next);
            }
            return all;
        }
    }

    @Nullable
    Conversation find(Key key) {
        return byKey.get(key);
    }

    int size() {
        return open.size + settled.size;
    }

    void learn(Conversation conversation, Key key) {
        if (byKey.put(key, conversation) != conversation && !conversation.keys.contains(key)) {
            conversation.keys = Conversation.plus(conversation.keys, key);
            if (conversation.keys.size() > MOST_KEYS) {
                byKey.remove(conversation.keys.get(1), conversation);
                conversation.keys = Conversation.minus(conversation.keys, conversation.keys.get(1));
            }
        }
    }

    /** Makes it the newest of its kind. One without a key lives only as long as its call. */
    void touch(Conversation conversation) {
        unlink(conversation);
        if (conversation.keys.isEmpty()) {
            return;
        }
        Queue queue = conversation.isOpen() ? open : settled;
        conversation.queue = queue;
        conversation.older = queue.newest;
        if (queue.newest == null) {
            queue.oldest = conversation;
        } else {
            queue.newest.newer = conversation;
        }
        queue.newest = conversation;
        queue.size++;
        conversation.version.users++;
    }

    void remove(Conversation conversation) {
        unlink(conversation);
        conversation.keys.forEach(key -> byKey.remove(key, conversation));
    }

    private void unlink(Conversation conversation) {
        Queue queue = conversation.queue;
        if (queue == null) {
            return;
        }
        if (conversation.older == null) {
            queue.oldest = conversation.newer;
        } else {
            conversation.older.newer = conversation.newer;
        }
        if (conversation.newer == null) {
            queue.newest = conversation.older;
        } else {
            conversation.newer.older = conversation.older;
        }
        conversation.queue = null;
        conversation.older = null;
        conversation.newer = null;
        queue.size--;
        conversation.version.users--;
    }
}
