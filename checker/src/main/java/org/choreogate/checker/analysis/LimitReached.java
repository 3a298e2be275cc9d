package org.choreogate.checker.analysis;

/** Ends a construction that has no partial result. {@link Search} never throws it. */
public final class LimitReached extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Limit limit;

    public LimitReached(Limit limit) {
        super(limit.toString(), null, false, false);
        this.limit = limit;
    }

    public Limit limit() {
        return limit;
    }
}
