package org.choreogate.translator.map;

import java.util.Optional;
import java.util.OptionalInt;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Position;

/** What an action stands for. Parties are named as the user wrote them. */
public sealed interface Meaning {
    /** What a caller gets when a fault ends the instance that has its request. */
    QName PROVIDER_FAILED = new QName("urn:choreogate", "providerFailed");

    /** What a failed invoke raises, unless the process names its engine's own fault for that. */
    QName OUTAGE = new QName("urn:choreogate", "outage");

    enum Kind {
        REQUEST,
        RESPONSE,
        FAULT
    }

    /**
     * A message leaves its sender.
     *
     * @param queue the port in which a request waits until it is {@link Taken}, if it does
     */
    record Sent(String from, String to, String operation, Kind kind, OptionalInt queue) implements Meaning {}

    /** The activity at which the message of the same action is sent or, from an open partner, taken. */
    record Located(Position position) implements Meaning {}

    /**
     * A request leaves its port.
     *
     * @param taker tells the instances of one process apart
     */
    record Taken(String process, int taker, String operation, int queue, Position position) implements Meaning {}

    /**
     * A process takes one way of several.
     *
     * @param text what happens, as in "$n > 3 is false", or empty for a step towards a decision
     * @param assumption the condition, if the data do not settle it
     */
    record Decided(String process, String text, Optional<String> assumption, Position position) implements Meaning {}

    /** Threads are ended from outside. */
    record Terminated() implements Meaning {}

    /** A fault arises. */
    record Raised(String process, QName fault, Position position) implements Meaning {}

    /** A fault ends an instance. */
    record Uncaught(String process, QName fault, boolean isJoinFailure, Position position) implements Meaning {}

    /**
     * A loop starts another round, or is left.
     *
     * @param isByDesign whether its condition is a constant
     */
    record Looped(String process, boolean goesOn, boolean isByDesign, Position position) implements Meaning {}

    /**
     * Something is amiss with a message.
     *
     * @param other the second activity concerned, if there is one
     */
    record Alert(
            Problem problem,
            String process,
            String partner,
            String operation,
            Position position,
            Optional<Position> other)
            implements Meaning {}

    enum Problem {
        MISSING_REPLY,
        MISSING_REQUEST,
        CONFLICTING_RECEIVE,
        CONFLICTING_REQUEST,
        ORPHAN_MESSAGE,
        MISSING_CALLBACK
    }

    /** A callback that a {@link Problem#MISSING_CALLBACK} of the same process and partner is about. */
    record CalledBack(String process, String partner, String operation) implements Meaning {}

    /** A request to an open partner is seen to fail, in the transport or with a fault that is not declared. */
    record Failed(String link, String operation) implements Meaning {}

    /** An invoke or assign fails, and no message shows it. */
    record Outage() implements Meaning {}

    /** The model has no room for what would happen next. */
    record Overflow(Resource resource) implements Meaning {}
}
