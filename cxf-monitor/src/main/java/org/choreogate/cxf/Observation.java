package org.choreogate.cxf;

import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Trail;
import org.choreogate.conformance.Violation;
import org.jspecify.annotations.Nullable;

/**
 * The advice around one call, as the interceptors and the proxy both apply it. The monitor hears one outcome however
 * many are told, and whatever it throws, the message passes. Needs no class of CXF.
 */
public final class Observation {
    /** For a call that the monitor does not see. */
    public static final Observation NONE = new Observation(null, Optional.empty(), false);

    private static final AtomicBoolean FAILURE_LOGGED = new AtomicBoolean();

    private final AtomicReference<@Nullable Exchange> awaiting;
    private final Optional<Violation> refusal;
    private final boolean soap12;

    private Observation(@Nullable Exchange awaiting, Optional<Violation> refusal, boolean soap12) {
        this.awaiting = new AtomicReference<>(awaiting);
        this.refusal = refusal;
        this.soap12 = soap12;
    }

    /** Shows the monitor a request that has not been passed on yet. */
    public static Observation of(Monitor monitor, String service, Payload request) {
        try {
            Exchange exchange = monitor.request(service, request, System.currentTimeMillis());
            Optional<Violation> refusal = exchange.refusal();
            return new Observation(refusal.isPresent() ? null : exchange, refusal, exchange.isSoap12());
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            survive(e);
            return NONE;
        }
    }

    /** Why the request must get a fault instead of being passed on. */
    public Optional<Violation> refusal() {
        return refusal;
    }

    public boolean isSoap12() {
        return soap12;
    }

    /** Whether the call has a reply that has not been told yet. */
    public boolean awaitsReply() {
        Exchange exchange = awaiting.get();
        return exchange != null && exchange.expectsReply();
    }

    /** The request's place in its conversation, until it has an outcome. */
    public Optional<Trail> trail() {
        Exchange exchange = awaiting.get();
        return exchange == null ? Optional.empty() : exchange.trail();
    }

    /** The callbacks to this call will not be seen. */
    public void callbacksBypass() {
        Exchange exchange = awaiting.get();
        if (exchange != null) {
            exchange.callbacksBypass();
        }
    }

    /** Shows the monitor an answer that has not been passed on yet, and says why a fault must take its place. */
    public Optional<Violation> answered(int status, Payload answer) {
        if (answer.length() == 0 && answer.complete()) {
            ended(status / 100 == 2);
            return Optional.empty();
        }
        Exchange exchange = awaiting.getAndSet(null);
        try {
            return exchange == null ? Optional.empty() : exchange.response(status, answer, System.currentTimeMillis());
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            survive(e);
            return Optional.empty();
        }
    }

    /** The call is over without an answer: its request was either accepted or lost. */
    public void ended(boolean accepted) {
        Exchange exchange = awaiting.getAndSet(null);
        if (exchange == null) {
            return;
        }
        try {
            if (accepted) {
                exchange.accepted(System.currentTimeMillis());
            } else {
                exchange.failed(System.currentTimeMillis());
            }
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            survive(e);
        }
    }

    /** What a caller is told of a refusal. The finding itself may name other partners, so it stays in the log. */
    public static String faultString(Violation violation) {
        return "Refused by Choreogate: " + violation.rule().id()
                + (violation.operation().isEmpty() ? "" : " in operation " + violation.operation());
    }

    /** A failure that comes with every message must not fill the host's log. */
    static void survive(Throwable failure) {
        System.getLogger(Observation.class.getName())
                .log(
                        FAILURE_LOGGED.getAndSet(true) ? Level.DEBUG : Level.ERROR,
                        "The monitor failed; traffic passes unjudged where it does.",
                        failure);
    }
}
