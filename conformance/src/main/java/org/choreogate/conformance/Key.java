package org.choreogate.conformance;

import java.util.Comparator;

/**
 * A value that ties messages into a conversation.
 *
 * @param scope the part of the deployment in which it counts, or empty for an id that is unique everywhere
 * @param type the properties of a correlation set, or the kind of id
 */
public record Key(String scope, String type, String value) implements Comparable<Key> {
    /** Keeps a table fast when senders choose values whose hash codes collide. */
    private static final Comparator<Key> ORDER =
            Comparator.comparing(Key::value).thenComparing(Key::type).thenComparing(Key::scope);

    /** Whether it comes from property aliases rather than from WS-Addressing or a session. */
    public boolean fromProperties() {
        return !scope.isEmpty();
    }

    @Override
    public int compareTo(Key other) {
        return ORDER.compare(this, other);
    }
}
