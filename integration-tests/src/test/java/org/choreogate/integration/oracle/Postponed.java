package org.choreogate.integration.oracle;

/** A step cannot be taken yet, because it would terminate an activity that has ended and is setting its links. */
final class Postponed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Postponed() {
        super(null, null, false, false);
    }
}
