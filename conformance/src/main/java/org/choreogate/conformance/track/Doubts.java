package org.choreogate.conformance.track;

/** What all nodes together know of messages that a conversation may have had without being told of them. */
public interface Doubts {
    /** Whether events of this stretch of time were lost. */
    boolean hasHole(long from, long to);

    /**
     * @return the time of the latest such request on the route, as far as it matters to a message at this time; or a
     *     negative number
     */
    long latest(Stray kind, String route, long time);

    /** What a request can say of the requests on its route. */
    enum Stray {
        /** It had no key, and belonged to no known conversation. */
        KEYLESS,
        /** It had a key that no known conversation had. */
        FOREIGN,
        /** Its key led to a conversation, so the keys of this route fit. */
        PROVEN
    }
}
