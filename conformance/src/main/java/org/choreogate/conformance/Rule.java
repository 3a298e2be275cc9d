package org.choreogate.conformance;

import java.util.Locale;

/** What traffic can be found to break. */
public enum Rule {
    UNEXPECTED_MESSAGE,
    INVALID_MESSAGE,
    OVERDUE_MESSAGE,
    PRECONDITION_VIOLATION,
    POSTCONDITION_VIOLATION,
    INVARIANT_VIOLATION,
    CONTRACT_UNDEFINED,
    NEGATIVE_SCENARIO,
    UNFINISHED_CONVERSATION;

    /** Such as {@code unexpected-message}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String severity() {
        return this == UNFINISHED_CONVERSATION ? "note" : "error";
    }
}
