package org.choreogate.checker.analysis;

import java.util.Optional;
import java.util.function.Supplier;

/** Ends a construction that has no partial result. {@link Search} never throws it. */
public final class LimitReached extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Limit limit;

    public LimitReached(Limit limit) {
        super(limit.toString(), null, false, false);
        this.limit = limit;
    }

    /** Runs work whose memory is all free again when it ends, and reports a lack of memory as a limit. */
    static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError error) {
            throw new LimitReached(Limit.MEMORY);
        }
    }

    /** The result of work that runs under a cap of its own, or nothing if it has more states. Other limits pass. */
    public static <T> Optional<T> unlessTooLarge(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (LimitReached reached) {
            if (reached.limit != Limit.STATES) {
                throw reached;
            }
            return Optional.empty();
        }
    }

    public Limit limit() {
        return limit;
    }
}
