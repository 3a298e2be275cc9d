package org.choreogate.integration.builder;

/** What an if, a loop or a link tests. */
public sealed interface Condition {
    enum Fixed implements Condition {
        TRUE,
        FALSE
    }

    enum Free implements Condition {
        /** A call of an extension function, which may give another answer each time. */
        UNKNOWN,
        /** The answer of an open partner that is called just before. Only an if or a repeatUntil can test it. */
        ADVICE
    }

    record Flag(String name, boolean expected) implements Condition {}
}
