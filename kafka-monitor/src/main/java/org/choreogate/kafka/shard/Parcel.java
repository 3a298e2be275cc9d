package org.choreogate.kafka.shard;

import java.util.List;
import org.choreogate.conformance.track.Sighting;
import org.choreogate.kafka.wire.Doubt;
import org.jspecify.annotations.Nullable;

/**
 * What one shard sends another in one round. Everything in it is for an address, and is passed on if that has a parent.
 *
 * @param low nothing that the sender has sent in this round, or will read from publishers, has an earlier time
 * @param judged the sender has told all its doubts about earlier times
 */
record Parcel(
        long low,
        long judged,
        List<Doubt> doubts,
        List<Move> moves,
        List<Link> links,
        List<Redirect> redirects,
        List<Forward> forwards) {
    /**
     * A group that is to become part of another.
     *
     * @param via the addresses that its members may point to
     * @param time that of the event that showed them to be one
     */
    record Move(long to, List<Long> via, long time, Group.Saved group) {}

    /** Says that a key, whose way has led here, is of one group with another root. */
    record Link(long to, long key, long other, long otherRank, long time) {}

    /**
     * Changes a pointer that leads to one of {@code via}.
     *
     * @param parent absent to delete the pointer, wherever it leads
     */
    record Redirect(long key, List<Long> via, @Nullable Long parent) {}

    record Forward(long to, Sighting sighting) {}
}
