package org.choreogate.checker.ctl;

/** A query cannot be read, or names what does not exist. */
public final class CtlException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CtlException(String message) {
        super(message);
    }
}
