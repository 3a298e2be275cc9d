package org.choreogate.bpel.schema.regular;

/** A schema is circular where it may not be, or passes a limit on the work spent on it. */
public final class TooComplexException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooComplexException(String reason) {
        super(reason);
    }
}
