package org.choreogate.kafka.shard;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.choreogate.conformance.track.Still;

/** An index of a shard's groups: which is to be looked at next, and which goes first when there are too many. */
final class Agenda {
    private final long skew;
    private final Map<Long, Entry> entries = new HashMap<>();
    private final NavigableSet<Entry> byWake =
            new TreeSet<>(Comparator.comparingLong(Entry::wake).thenComparingLong(Entry::root));
    private final NavigableSet<Entry> resting = new TreeSet<>(
            Comparator.comparing(Entry::open).thenComparingLong(Entry::lastSeen).thenComparingLong(Entry::root));
    private long open;

    /** @param wake once the horizon has passed this, there is something to do */
    record Entry(long root, long wake, long lastSeen, boolean open) {}

    Agenda(long skew) {
        this.skew = skew;
    }

    void put(Group group) {
        remove(group.root);
        long next = group.waiting.isEmpty()
                ? group.due()
                : Math.min(group.due(), group.waiting.first().time());
        boolean isOpen = false;
        for (Still still : group.worlds.get(0).conversations()) {
            isOpen |= still.open();
        }
        Entry entry = new Entry(group.root, next == Still.NEVER ? group.held : next + skew, group.held, isOpen);
        entries.put(group.root, entry);
        byWake.add(entry);
        if (group.waiting.isEmpty() && group.hasConversations()) {
            resting.add(entry);
        }
        open += isOpen ? 1 : 0;
    }

    void remove(long root) {
        Entry entry = entries.remove(root);
        if (entry != null) {
            byWake.remove(entry);
            resting.remove(entry);
            open -= entry.open() ? 1 : 0;
        }
    }

    boolean has(long root) {
        return entries.containsKey(root);
    }

    /** The earliest first. */
    Iterable<Entry> before(long horizon) {
        return byWake.headSet(new Entry(Long.MIN_VALUE, horizon, 0, false));
    }

    /** One that has ended, or else the longest silent. */
    OptionalLong surplus(long most) {
        return resting.size() > most ? OptionalLong.of(resting.first().root()) : OptionalLong.empty();
    }

    long open() {
        return open;
    }
}
