package org.choreogate.bpel.model;

import java.util.List;
import java.util.Optional;

/**
 * What an activity says about a message that it sends or takes.
 *
 * @param exchange the named message exchange, or empty for the default one
 * @param content where the message's data comes from or goes to
 * @param admission what must allow an open client's message to get here
 */
public record Message(
        String partnerLink,
        Operation operation,
        Optional<String> exchange,
        List<Binding> content,
        List<Correlation> correlations,
        Position position,
        List<Recall> admission) {
    public Message {
        admission = List.copyOf(admission);
        content = List.copyOf(content);
        correlations = List.copyOf(correlations);
    }

    public Message(
            String partnerLink,
            Operation operation,
            Optional<String> exchange,
            List<Binding> content,
            List<Correlation> correlations,
            Position position) {
        this(partnerLink, operation, exchange, content, correlations, position, List.of());
    }

    public Message admittedBy(List<Recall> recalls) {
        return new Message(partnerLink, operation, exchange, content, correlations, position, recalls);
    }

    /** @param initiates whether the set gets its values here if it has none yet */
    public record Correlation(String set, boolean initiates) {}

    /**
     * Ties a variable to a message.
     *
     * @param part the one part that the variable holds, or empty if it holds the whole message
     */
    public record Binding(Optional<String> part, String variable) {}
}
