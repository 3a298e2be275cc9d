package org.choreogate.conformance;

import java.util.Locale;

/** What a monitor counts. Each count only grows. */
public enum Counter {
    MESSAGES("Requests, responses and faults that were seen"),
    CONVERSATIONS_STARTED("Conversations whose first message was seen"),
    CONVERSATIONS_COMPLETED("Conversations that came to a state in which nothing is owed"),
    CONVERSATIONS_EVICTED("Open conversations that were dropped to stay within the bound, or after a long silence"),
    CONVERSATIONS_UNJUDGED("Conversations that are no longer judged, because the model is too small or too wide there"),
    MESSAGES_UNTRACKED("Messages of no known conversation: it began earlier, was evicted, or they have no key"),
    MESSAGES_UNKNOWN("Requests for a service that the model lacks"),
    MESSAGES_UNREADABLE("Messages that are not SOAP envelopes"),
    MESSAGES_OVERSIZED("Messages longer than the bound, as sent or once inflated"),
    MESSAGES_OPAQUE("Messages with an encrypted body"),
    MESSAGES_REFUSED("Messages that enforcement refused"),
    INTERNAL_ERRORS("Failures inside the monitor or its sink; the message passed");

    private final String description;

    Counter(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** Such as {@code choreogate.messages.unreadable}. */
    public String metricName() {
        return "choreogate." + name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
}
