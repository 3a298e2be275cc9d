package org.choreogate.conformance;

import java.util.Optional;

/**
 * A request that the monitor has seen. Unless it was refused, tell its outcome with one of the three methods, from
 * any thread, before the outcome is passed on. Times are milliseconds since the epoch. No method throws.
 */
public interface Exchange {
    /** Why the request must be answered with a SOAP fault and not passed on. Only enforcement refuses. */
    Optional<Violation> refusal();

    /** Whether the request was a SOAP 1.2 envelope, so that a fault for it should be one too. */
    boolean isSoap12();

    /** Whether the operation was recognised, and has a reply. */
    boolean expectsReply();

    /** Empty if its operation cannot be told, or once it has an outcome. */
    default Optional<Trail> trail() {
        return Optional.empty();
    }

    /** The callbacks that answer this request will go around the monitor, so their absence is no finding. */
    void callbacksBypass();

    /**
     * An answer with a body, under any HTTP status. The body tells a fault from a response. One that is no envelope
     * under an error status, such as a load balancer's page, is a failure of the transport.
     *
     * @return why the answer must be replaced by a SOAP fault; only enforcement refuses
     */
    Optional<Violation> response(int status, Payload payload, long time);

    /** An answer without a body under a 2xx status, as a one-way message gets. */
    void accepted(long time);

    /** No answer will come: the connection failed or timed out, or an error status came without a body. */
    void failed(long time);
}
