package org.choreogate.conformance;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One finding about traffic. It holds no payload but the conversation's key, unless {@link Options#payloads} asks.
 *
 * @param message what happened, in sentences
 * @param service the service that the message was for, or empty
 * @param operation its operation, or empty
 * @param conversation the conversation's key, or empty
 * @param blame the party that broke the rule, or empty if no party did
 * @param trace the conversation so far, with the offending message last
 * @param expected the messages that could have come instead
 */
public record Violation(
        Rule rule,
        Instant time,
        String message,
        String service,
        String operation,
        String conversation,
        String blame,
        List<Step> trace,
        List<Step> expected,
        @Nullable String payload) {
    public Violation {
        trace = List.copyOf(trace);
        expected = List.copyOf(expected);
    }

    public Violation withPayload(String envelope) {
        return new Violation(rule, time, message, service, operation, conversation, blame, trace, expected, envelope);
    }

    /** @param kind {@code request}, {@code response} or {@code fault} */
    public record Step(String from, String to, String operation, String kind) {}
}
