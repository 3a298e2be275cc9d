package org.choreogate.bpel.model;

import java.util.List;
import java.util.Optional;

/**
 * What an activity says about a message that it sends or takes.
 *
 * @param exchange the named message exchange, or empty for the default one
 * @param content where the message's data comes from or goes to
 * @param correlationSets the names of the sets that the activity uses
 */
public record Message(
        String partnerLink,
        Operation operation,
        Optional<String> exchange,
        List<Binding> content,
        List<String> correlationSets,
        Position position) {
    public Message {
        content = List.copyOf(content);
        correlationSets = List.copyOf(correlationSets);
    }

    /**
     * Ties a variable to a message.
     *
     * @param part the one part that the variable holds, or empty if it holds the whole message
     */
    public record Binding(Optional<String> part, String variable) {}
}
