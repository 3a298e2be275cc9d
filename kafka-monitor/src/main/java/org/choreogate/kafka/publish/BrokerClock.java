package org.choreogate.kafka.publish;

/**
 * Sets a publisher's time by the broker's. The broker stamps a record between its sending and its acknowledgement, and
 * the clock is moved just far enough to agree with that. A right clock is so never moved, and a wrong one comes within
 * the shortest round trip.
 */
public final class BrokerClock {
    private static final long ROUNDING = 2;
    private static final long QUICK_TRIP = 25;
    private static final int ENOUGH_TRIPS = 10;

    private long offset;
    private int trips;

    /** @param offset what the machine's own clock adds to a tick */
    public BrokerClock(long offset) {
        this.offset = offset;
    }

    public void observe(long sentTick, long stamp, long acknowledgedTick) {
        offset = Math.max(offset, stamp - acknowledgedTick - ROUNDING);
        offset = Math.min(offset, stamp - sentTick + ROUNDING);
        trips = acknowledgedTick - sentTick <= QUICK_TRIP ? ENOUGH_TRIPS : Math.min(trips + 1, ENOUGH_TRIPS);
    }

    public boolean isSet() {
        return trips == ENOUGH_TRIPS;
    }

    public long offset() {
        return offset;
    }
}
