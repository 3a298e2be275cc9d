package org.choreogate.bpel.schema.compare;

import org.choreogate.bpel.schema.regular.TooComplexException;

/** Bounds the work on one pair of messages. */
final class Budget {
    private long left = 5_000_000;

    void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new TooComplexException("their content models have too many states");
        }
    }
}
