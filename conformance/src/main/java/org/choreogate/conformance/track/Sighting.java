package org.choreogate.conformance.track;

import java.util.List;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.Key;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Event} as it travels between nodes.
 *
 * @param source identifies the monitor that saw it
 * @param number its place among that monitor's events
 * @param model identifies the model in which {@code route} is a number
 * @param call identifies the request, in the request and in its outcome
 * @param anchor the {@link #address} of the request's first key, by which its outcome finds it
 * @param addressed as {@link Event#addressed}
 */
public record Sighting(
        long source,
        long number,
        long time,
        long model,
        int route,
        Event.Kind kind,
        String fault,
        List<Key> keys,
        @Nullable Key id,
        long call,
        long anchor,
        @Nullable String payload,
        boolean addressed) {
    /**
     * A key as a number, which is the same in every release. It leaves out the scope, which another version of the
     * model may name otherwise. Keys that share a number are stored together, and are still told apart.
     */
    public static long address(Key key) {
        long hash = key.type().hashCode();
        for (int i = 0; i < key.value().length(); i++) {
            hash = (hash ^ key.value().charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return hash;
    }

    /** Differs from that of every other sighting, since sources are random numbers. */
    public long identity() {
        return source + number;
    }

    public Sighting withKeys(List<Key> others) {
        return new Sighting(
                source, number, time, model, route, kind, fault, others, id, call, anchor, payload, addressed);
    }
}
