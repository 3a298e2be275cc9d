package org.choreogate.routes.proxy;

import io.netty.util.AsciiString;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.impl.headers.HeadersMultiMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Which headers belong to the message, and which only to one connection (RFC 9110, section 7.6.1). */
final class Headers {
    static final CharSequence SOAP_ACTION = HttpHeaders.createOptimized("SOAPAction");
    private static final CharSequence FORWARDED_FOR = HttpHeaders.createOptimized("X-Forwarded-For");

    /** The proxy answers {@code Expect} itself, and names its upstream in {@code Host}. */
    private static final String[] OF_THE_HOP = {
        "connection",
        "expect",
        "host",
        "http2-settings",
        "keep-alive",
        "proxy-authenticate",
        "proxy-authorization",
        "proxy-connection",
        "te",
        "trailer",
        "transfer-encoding",
        "upgrade"
    };

    /** What is true only of the bytes that came. */
    private static final List<String> OF_THE_BYTES =
            List.of("content-length", "content-encoding", "content-md5", "content-digest", "digest", "etag");

    private Headers() {}

    static void copyEndToEnd(MultiMap from, MultiMap to) {
        // Names that stay as Netty read them are hashed, checked and written fastest.
        Iterator<? extends Map.Entry<? extends CharSequence, ? extends CharSequence>> headers =
                from instanceof HeadersMultiMap read ? read.iteratorCharSequence() : from.iterator();
        while (headers.hasNext()) {
            Map.Entry<? extends CharSequence, ? extends CharSequence> header = headers.next();
            if (!isOfTheHop(header.getKey())) {
                to.add(header.getKey(), header.getValue());
            }
        }
        if (from.contains(HttpHeaders.CONNECTION)) {
            for (String names : from.getAll(HttpHeaders.CONNECTION)) {
                for (String name : names.split(",", -1)) {
                    to.remove(name.strip());
                }
            }
        }
    }

    static void addCaller(MultiMap headers, String address) {
        String earlier = headers.contains(FORWARDED_FOR) ? String.join(", ", headers.getAll(FORWARDED_FOR)) : "";
        headers.set(FORWARDED_FOR, earlier.isEmpty() ? address : earlier + ", " + address);
    }

    static MultiMap forOtherBytes(MultiMap headers) {
        MultiMap copy = HttpHeaders.headers().addAll(headers);
        OF_THE_BYTES.forEach(copy::remove);
        return copy;
    }

    /** NTLM, also inside Negotiate, logs in a connection, which must then never carry another caller's request. */
    static boolean logsInTheConnection(MultiMap headers) {
        String credentials = headers.get(HttpHeaders.AUTHORIZATION);
        return credentials != null
                && (credentials.regionMatches(true, 0, "NTLM", 0, 4)
                        || credentials.regionMatches(true, 0, "Negotiate", 0, 9));
    }

    /** For a request that the monitor has not read. */
    static boolean announceSoap12(MultiMap headers) {
        return AsciiString.containsIgnoreCase(headers.get(HttpHeaders.CONTENT_TYPE), "application/soap+xml");
    }

    private static boolean isOfTheHop(CharSequence name) {
        int length = name.length();
        for (String hop : OF_THE_HOP) {
            if (hop.length() == length && AsciiString.contentEqualsIgnoreCase(name, hop)) {
                return true;
            }
        }
        return name.charAt(0) == ':';
    }
}
