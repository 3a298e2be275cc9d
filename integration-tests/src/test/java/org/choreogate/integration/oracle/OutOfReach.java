package org.choreogate.integration.oracle;

/** The interpreter cannot judge this composition. */
public final class OutOfReach extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfReach(String reason) {
        super(reason, null, false, false);
    }
}
