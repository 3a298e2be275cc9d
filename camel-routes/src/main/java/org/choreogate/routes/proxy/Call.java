package org.choreogate.routes.proxy;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.util.Optional;
import org.choreogate.conformance.Trail;
import org.choreogate.conformance.model.Service;

/**
 * A request on its way upstream.
 *
 * @param service the model's service that it is for
 * @param upstream the scheme, host and port that it goes to
 * @param target its path and query there
 * @param headers as the caller sent them; those of the hop are left out when it is forwarded
 * @param trail what the monitor has made of it
 */
public record Call(
        Optional<Service> service,
        URI upstream,
        HttpMethod method,
        String target,
        MultiMap headers,
        Body body,
        Optional<Trail> trail) {
    public Call(
            Optional<Service> service, URI upstream, HttpMethod method, String target, MultiMap headers, Body body) {
        this(service, upstream, method, target, headers, body, Optional.empty());
    }

    Call seen(Optional<Trail> found) {
        return new Call(service, upstream, method, target, headers, body, found);
    }

    /** With other bytes, which must not be compressed. */
    public Call withBody(byte[] bytes) {
        return new Call(service, upstream, method, target, Headers.forOtherBytes(headers), Body.of(bytes));
    }
}
