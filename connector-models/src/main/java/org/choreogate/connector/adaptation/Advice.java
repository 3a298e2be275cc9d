package org.choreogate.connector.adaptation;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One step of an adaptation. A stylesheet is named by its location, from the adaptation's file. */
public sealed interface Advice {
    /** Whether a request that meets it does not reach its provider. */
    default boolean diverts() {
        return false;
    }

    default List<String> stylesheets() {
        return List.of();
    }

    /** Where it sends a message, if it is applied to an operation of this name. */
    default Optional<Endpoint> target(String operation) {
        return Optional.empty();
    }

    /** Sends a one-way message. Whether that arrives makes no difference to the caller. */
    record Notify(Endpoint to, Optional<String> stylesheet) implements Advice {
        @Override
        public List<String> stylesheets() {
            return stylesheet.stream().toList();
        }

        @Override
        public Optional<Endpoint> target(String operation) {
            return Optional.of(to);
        }
    }

    /**
     * Sends a request and waits for its reply. If that is a fault, the caller gets an undeclared one.
     *
     * @param answers whether the reply is made the caller's
     */
    record Call(Endpoint to, Optional<String> stylesheet, boolean answers, Optional<String> answerStylesheet)
            implements Advice {
        @Override
        public boolean diverts() {
            return answers;
        }

        @Override
        public List<String> stylesheets() {
            return Stream.concat(stylesheet.stream(), answerStylesheet.stream()).toList();
        }

        @Override
        public Optional<Endpoint> target(String operation) {
            return Optional.of(to);
        }
    }

    record Transform(String stylesheet) implements Advice {
        @Override
        public List<String> stylesheets() {
            return List.of(stylesheet);
        }
    }

    /** Sends the request, as it is, to the same operation of another service. */
    record Reroute(String service) implements Advice {
        @Override
        public boolean diverts() {
            return true;
        }

        @Override
        public Optional<Endpoint> target(String operation) {
            return Optional.of(new Endpoint(service, operation));
        }
    }

    /**
     * @param fault the name of a declared fault, or empty for an undeclared one
     * @param stylesheet makes the fault's detail
     */
    record Refuse(Optional<String> fault, String reason, Optional<String> stylesheet) implements Advice {
        @Override
        public boolean diverts() {
            return true;
        }

        @Override
        public List<String> stylesheets() {
            return stylesheet.stream().toList();
        }
    }

    record Drop() implements Advice {
        @Override
        public boolean diverts() {
            return true;
        }
    }
}
