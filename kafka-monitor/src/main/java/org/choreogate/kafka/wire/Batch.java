package org.choreogate.kafka.wire;

import java.util.List;
import org.choreogate.conformance.track.Sighting;
import org.jspecify.annotations.Nullable;

/**
 * One record of the events topic. A publisher writes one to every partition several times a second, with or without
 * events, so that each partition knows how far all publishers have come. Times are by the broker's clock.
 *
 * @param source a random number, new at each start of the publisher
 * @param node the name that it keeps across restarts, or empty
 * @param sequence its place among the publisher's records in this partition, from 0
 * @param from what the record before it promised
 * @param until promises that no later record holds an earlier event
 * @param last whether the publisher has stopped
 * @param doubts what passed unrecognised, and when events were dropped
 * @param findings what the publisher found on its own
 * @param lost how many events it has dropped since it last said so
 */
public record Batch(
        long source,
        String node,
        long sequence,
        long from,
        long until,
        boolean last,
        List<Sighting> sightings,
        List<Doubt> doubts,
        List<Finding> findings,
        long lost,
        @Nullable Piece model) {
    /** The partition that answers for an address. */
    public static int partition(long address, int partitions) {
        return Math.floorMod(address, partitions);
    }
}
