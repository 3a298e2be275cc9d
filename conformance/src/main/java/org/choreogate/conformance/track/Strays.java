package org.choreogate.conformance.track;

/**
 * The messages of one route that belonged to no known conversation. Any of them may really be a known one's, whose
 * next message would then seem to come too early.
 */
final class Strays {
    /** When the last one without a key came, as the number of requests until then. */
    long keyless = -1;
    /** When the last one came whose key no followed conversation had. */
    long foreign = -1;
    /** Whether a key on this route has ever led to a followed conversation, which shows that its values fit. */
    boolean proven;

    void clear() {
        keyless = -1;
        foreign = -1;
        proven = false;
    }

    boolean mayBelongTo(Conversation conversation) {
        return keyless >= conversation.born
                || (foreign >= conversation.born && !(proven && conversation.hasProperties()));
    }
}
