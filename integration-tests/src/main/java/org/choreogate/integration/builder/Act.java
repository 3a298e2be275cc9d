package org.choreogate.integration.builder;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An activity. A partner is named by its process's name; a name that is no process's is an open partner.
 *
 * <p>A fault's name is {@code partner:name} if that partner's WSDL declares it, {@code bpel:name} if the standard does,
 * and otherwise a bare name.
 */
public sealed interface Act {
    enum Basic implements Act {
        EMPTY,
        WAIT,
        EXIT,
        RETHROW
    }

    /** The message type that a fault carries, or that a catch asks for. Declared faults carry a problem. */
    enum Payload {
        NONE,
        NOTE,
        PROBLEM
    }

    record Invoke(String partner, String operation, boolean awaitsReply) implements Act {}

    record Receive(String partner, String operation, boolean starts) implements Act {}

    record Reply(String partner, String operation, Optional<String> fault) implements Act {}

    /** Every flag belongs to the whole process, and starts as false. */
    record Assign(String flag, boolean value) implements Act {}

    record Throw(String fault, Payload payload) implements Act {}

    record Compensate(Optional<String> target) implements Act {}

    record Sequence(List<Act> steps) implements Act {}

    record Flow(List<String> links, List<Act> branches) implements Act {}

    record If(Condition condition, Act then, Act otherwise) implements Act {}

    record While(Condition condition, Act body) implements Act {}

    record RepeatUntil(Act body, Condition condition) implements Act {}

    record ForEach(int rounds, boolean parallel, Scope body) implements Act {}

    record Pick(List<On> messages, Optional<Act> alarm) implements Act {}

    /** A branch of a pick, or an event handler. */
    record On(Receive message, Act body) {}

    /** With neither a name nor a payload, this is a catchAll. */
    record Catch(Optional<String> fault, Payload payload, Act body) {}

    record Scope(
            Optional<String> name,
            Act body,
            List<Catch> catches,
            Optional<Act> compensation,
            Optional<Act> termination,
            List<On> events,
            Optional<Act> alarm)
            implements Act {
        public Scope named(String other) {
            return new Scope(Optional.of(other), body, catches, compensation, termination, events, alarm);
        }

        public Scope catching(Catch handler) {
            List<Catch> all =
                    Stream.concat(catches.stream(), Stream.of(handler)).toList();
            return new Scope(name, body, all, compensation, termination, events, alarm);
        }

        public Scope catching(String fault, Act handler) {
            return catching(new Catch(Optional.of(fault), Payload.NONE, handler));
        }

        public Scope catchingAll(Act handler) {
            return catching(new Catch(Optional.empty(), Payload.NONE, handler));
        }

        public Scope undoneBy(Act handler) {
            return new Scope(name, body, catches, Optional.of(handler), termination, events, alarm);
        }

        public Scope onTermination(Act handler) {
            return new Scope(name, body, catches, compensation, Optional.of(handler), events, alarm);
        }

        public Scope onEvent(On handler) {
            List<On> all = Stream.concat(events.stream(), Stream.of(handler)).toList();
            return new Scope(name, body, catches, compensation, termination, all, alarm);
        }

        public Scope onAlarm(Act handler) {
            return new Scope(name, body, catches, compensation, termination, events, Optional.of(handler));
        }
    }

    /**
     * An activity with links.
     *
     * @param needsAll whether the join condition wants every incoming link to be true, rather than one
     * @param strict whether a false join condition is a fault
     */
    record Linked(Act body, List<String> targets, boolean needsAll, boolean strict, List<Source> sources)
            implements Act {
        public Linked after(String link) {
            List<String> all = Stream.concat(targets.stream(), Stream.of(link)).toList();
            return new Linked(body, all, needsAll, strict, sources);
        }

        public Linked joining(boolean all, boolean faults) {
            return new Linked(body, targets, all, faults, sources);
        }

        public Linked before(String link, Condition condition) {
            List<Source> all = Stream.concat(sources.stream(), Stream.of(new Source(link, condition)))
                    .toList();
            return new Linked(body, targets, needsAll, strict, all);
        }
    }

    record Source(String link, Condition condition) {}
}
