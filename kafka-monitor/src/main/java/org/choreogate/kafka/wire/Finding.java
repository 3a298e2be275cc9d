package org.choreogate.kafka.wire;

import org.choreogate.conformance.JsonLinesSink;
import org.choreogate.conformance.Violation;

/** @param line the finding as JSON */
public record Finding(String rule, String service, String operation, String conversation, String line) {
    private static final int LONGEST_PAYLOAD = 64 << 10;

    public static Finding of(Violation violation) {
        String payload = violation.payload();
        return new Finding(
                violation.rule().id(),
                violation.service(),
                violation.operation(),
                violation.conversation(),
                JsonLinesSink.line(payload == null ? violation : violation.withPayload(excerpt(payload))));
    }

    /** As much of an envelope as travels. */
    public static String excerpt(String payload) {
        return payload.length() <= LONGEST_PAYLOAD
                ? payload
                : payload.substring(0, payload.offsetByCodePoints(LONGEST_PAYLOAD, -1)) + "…";
    }

    /** Whether both blame the same message, whatever they take to have come before it. */
    public boolean isLike(Finding other) {
        return rule.equals(other.rule) && service.equals(other.service) && operation.equals(other.operation);
    }
}
