package org.choreogate.translator.chart;

import java.util.Comparator;

/** A type of message. Sending and taking it are one step, so two messages are ordered only if they share a party. */
public record Message(String from, String to, String name, boolean isReply) implements Comparable<Message> {
    /** Begins the name of a role: a party or a message of a pattern that is cast where the pattern is used. */
    public static final String ROLE = "|";

    private static final Comparator<Message> ORDER = Comparator.comparing(Message::name)
            .thenComparing(Message::from)
            .thenComparing(Message::to)
            .thenComparing(Message::isReply);

    public static boolean isRole(String name) {
        return name.startsWith(ROLE);
    }

    public boolean involves(String party) {
        return from.equals(party) || to.equals(party);
    }

    public boolean isIndependentOf(Message other) {
        return !involves(other.from) && !involves(other.to);
    }

    @Override
    public int compareTo(Message other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return (isReply ? "the reply " : "") + name + " from " + from + " to " + to;
    }
}
