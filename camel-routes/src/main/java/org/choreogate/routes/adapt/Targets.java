package org.choreogate.routes.adapt;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import net.sf.saxon.s9api.XdmNode;
import org.choreogate.conformance.model.Service;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.routes.proxy.Body;
import org.choreogate.routes.proxy.Call;
import org.choreogate.routes.proxy.Upstreams;

/** Addresses and wraps the messages that advice sends. They go to the configured upstreams alone. */
final class Targets {
    private static final String SOAP_ACTION = "SOAPAction";

    private final Map<Endpoint, Directory.Listing> listings = new HashMap<>();
    private final Upstreams upstreams;

    Targets(Weaving weaving, Upstreams upstreams) {
        this.upstreams = upstreams;
        for (Directory.Listing target : weaving.targets()) {
            listings.put(target.endpoint(), target);
            upstream(target);
        }
    }

    Directory.Listing get(Endpoint endpoint) {
        return Objects.requireNonNull(listings.get(endpoint));
    }

    /** A new request, which has none of the caller's headers. */
    Call to(Directory.Listing target, XdmNode element) {
        Soap.Bytes bytes = Soap.around(element, target.soap12());
        MultiMap headers = HttpHeaders.headers();
        String action = '"' + target.action() + '"';
        if (target.soap12()) {
            headers.set(
                    HttpHeaders.CONTENT_TYPE, bytes.type() + (target.action().isEmpty() ? "" : "; action=" + action));
        } else {
            headers.set(HttpHeaders.CONTENT_TYPE, bytes.type()).set(SOAP_ACTION, action);
        }
        return call(target, headers, Body.of(bytes.content()));
    }

    /** The caller's own request. Its credentials go along only to the upstream that they were meant for. */
    Call instead(Call call, Directory.Listing target) {
        MultiMap headers = HttpHeaders.headers().addAll(call.headers());
        if (headers.contains(SOAP_ACTION)) {
            headers.set(SOAP_ACTION, '"' + target.action() + '"');
        }
        if (!upstream(target).equals(call.upstream())) {
            headers.remove(HttpHeaders.AUTHORIZATION).remove(HttpHeaders.COOKIE);
        }
        return call(target, headers, call.body());
    }

    private Call call(Directory.Listing target, MultiMap headers, Body body) {
        Service service = target.service();
        return new Call(
                Optional.of(service),
                upstream(target),
                HttpMethod.POST,
                service.paths().get(0),
                headers,
                body);
    }

    private URI upstream(Directory.Listing target) {
        return upstreams
                .of(Optional.of(target.service()))
                .orElseThrow(() -> new IllegalArgumentException(
                        "an adaptation sends to " + target.service().name() + ", which has no upstream"));
    }
}
