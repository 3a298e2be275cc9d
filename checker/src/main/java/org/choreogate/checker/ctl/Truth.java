package org.choreogate.checker.ctl;

/** The answer to a query. */
public enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    static Truth of(boolean holds) {
        return holds ? TRUE : FALSE;
    }

    Truth not() {
        return this == UNKNOWN ? this : of(this == FALSE);
    }
}
