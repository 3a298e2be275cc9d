package org.choreogate.integration.oracle;

/** A fault cannot be raised in this state: it would terminate an activity that has ended and is setting its links, or
 * leave a compensation that is being cancelled. */
final class Postponed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Postponed() {
        super(null, null, false, false);
    }
}
