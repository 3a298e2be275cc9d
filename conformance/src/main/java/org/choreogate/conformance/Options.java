package org.choreogate.conformance;

import java.time.Duration;
import java.util.Set;

/**
 * How a monitor runs. Start from {@link #DEFAULT}.
 *
 * @param enforce whether a violating or unreadable message is refused, which leaves its conversation as it was
 * @param validate whether bodies are validated against their schemas
 * @param payloads whether a finding holds the offending envelope
 * @param unobserved names of services whose traffic does not pass here, besides those that the model names
 * @param maxConversations beyond this many, finished conversations are forgotten and then the longest silent evicted
 * @param maxBodyBytes how much of a body is read, as sent and once inflated
 * @param idleTimeout after this long a silence, an open conversation is unfinished and evicted
 * @param exactOrder whether messages are seen in the order in which they were sent; on a network, what a process sends
 *     after a reply may overtake that reply
 * @param ode whether the engine may be Apache ODE, whose requests can be overtaken too unless the order is exact
 */
public record Options(
        boolean enforce,
        boolean validate,
        boolean payloads,
        Set<String> unobserved,
        int maxConversations,
        int maxBodyBytes,
        Duration idleTimeout,
        boolean exactOrder,
        boolean ode) {
    public static final Options DEFAULT =
            new Options(false, false, false, Set.of(), 100_000, 4 << 20, Duration.ofDays(30), false, true);

    public Options {
        unobserved = Set.copyOf(unobserved);
        if (maxConversations < 1 || maxBodyBytes < 1 || idleTimeout.isNegative() || idleTimeout.isZero()) {
            throw new IllegalArgumentException("the monitor's bounds must be positive");
        }
    }

    public Options withEnforce(boolean value) {
        return new Options(
                value, validate, payloads, unobserved, maxConversations, maxBodyBytes, idleTimeout, exactOrder, ode);
    }

    public Options withValidate(boolean value) {
        return new Options(
                enforce, value, payloads, unobserved, maxConversations, maxBodyBytes, idleTimeout, exactOrder, ode);
    }

    public Options withPayloads(boolean value) {
        return new Options(
                enforce, validate, value, unobserved, maxConversations, maxBodyBytes, idleTimeout, exactOrder, ode);
    }

    public Options withUnobserved(Set<String> value) {
        return new Options(
                enforce, validate, payloads, value, maxConversations, maxBodyBytes, idleTimeout, exactOrder, ode);
    }

    public Options withMaxConversations(int value) {
        return new Options(enforce, validate, payloads, unobserved, value, maxBodyBytes, idleTimeout, exactOrder, ode);
    }

    public Options withMaxBodyBytes(int value) {
        return new Options(
                enforce, validate, payloads, unobserved, maxConversations, value, idleTimeout, exactOrder, ode);
    }

    public Options withIdleTimeout(Duration value) {
        return new Options(
                enforce, validate, payloads, unobserved, maxConversations, maxBodyBytes, value, exactOrder, ode);
    }

    public Options withExactOrder(boolean value) {
        return new Options(
                enforce, validate, payloads, unobserved, maxConversations, maxBodyBytes, idleTimeout, value, ode);
    }

    public Options withOde(boolean value) {
        return new Options(
                enforce,
                validate,
                payloads,
                unobserved,
                maxConversations,
                maxBodyBytes,
                idleTimeout,
                exactOrder,
                value);
    }
}
