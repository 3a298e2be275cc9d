package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import org.choreogate.integration.builder.Contracts;

/** Calls one of the builder's services, with no token. */
public record Caller(URI service) {
    /** The service for shops that a bank has, behind a gateway. */
    public static Caller of(Api gateway, String environment, String bank) {
        return new Caller(gateway.address()
                .resolve("/services/" + environment + "/" + Contracts.pair(bank, "shop") + "/" + bank));
    }

    public static String envelope(String operation, String key, int padding) {
        return """
                <s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>\
                <m:%s xmlns:m='urn:built:messages'><key>%s</key><text>%s</text></m:%1$s></s:Body></s:Envelope>"""
                .formatted(operation, key, "x".repeat(padding));
    }

    /** @param query one of {@link Upstream}'s */
    public Caller asking(String query) {
        return new Caller(URI.create(service + query));
    }

    public Api.Answer send(String operation, String key, int padding) {
        return new Api(service, "")
                .send(
                        "POST",
                        service.toString(),
                        envelope(operation, key, padding).getBytes(UTF_8),
                        "Content-Type",
                        "text/xml");
    }

    /** @throws IllegalStateException unless each operation gets its own answer */
    public void converse(String key, int padding, String... operations) {
        for (String operation : operations) {
            if (!send(operation, key, padding).is(200).body().equals(envelope(operation + "Response", key, padding))) {
                throw new IllegalStateException("Not the answer to " + operation + " of " + key);
            }
        }
    }
}
