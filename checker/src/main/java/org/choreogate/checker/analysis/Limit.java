package org.choreogate.checker.analysis;

/** What can end a search before it has an answer. */
public enum Limit {
    TIME,
    STATES,
    MEMORY,

    /** An error or deadlock was found, and the budget for finding more is spent. */
    FINDINGS
}
