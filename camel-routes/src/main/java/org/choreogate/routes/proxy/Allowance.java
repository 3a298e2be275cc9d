package org.choreogate.routes.proxy;

import java.util.concurrent.atomic.AtomicLong;

/** One call's share of the memory that all calls together may fill with bodies. Used on the call's own thread. */
final class Allowance {
    /** A body this small is always held, however many large ones there are. */
    static final int FREE_BYTES = 16 << 10;

    private final AtomicLong available;
    private long taken;

    Allowance(AtomicLong available) {
        this.available = available;
    }

    /** Whether a body may grow from one capacity to another. */
    boolean grow(int from, int to) {
        int more = Math.max(to, FREE_BYTES) - Math.max(from, FREE_BYTES);
        if (more == 0) {
            return true;
        }
        if (available.addAndGet(-more) < 0) {
            available.addAndGet(more);
            return false;
        }
        taken += more;
        return true;
    }

    void release() {
        if (taken > 0) {
            available.addAndGet(taken);
            taken = 0;
        }
    }
}
