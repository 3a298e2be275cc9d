package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import org.apache.camel.util.StringHelper;

/** An HTTP response on its way to the caller. */
public record Answer(int status, String reason, MultiMap headers, Body body) {
    /** Whom a fault blames, in the words of SOAP 1.1 and 1.2. */
    public enum Blame {
        CALLER("Client", "Sender"),
        SERVICE("Server", "Receiver");

        private final String soap11;
        private final String soap12;

        Blame(String soap11, String soap12) {
            this.soap11 = soap11;
            this.soap12 = soap12;
        }
    }

    private static final String FAULT_11 = "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body>"
            + "<s:Fault><faultcode>s:%s</faultcode><faultstring>%s</faultstring></s:Fault></s:Body></s:Envelope>";
    private static final String FAULT_12 = "<s:Envelope xmlns:s=\"http://www.w3.org/2003/05/soap-envelope\"><s:Body>"
            + "<s:Fault><s:Code><s:Value>s:%s</s:Value></s:Code>"
            + "<s:Reason><s:Text xml:lang=\"en\">%s</s:Text></s:Reason></s:Fault></s:Body></s:Envelope>";

    public static Answer fault(int status, boolean soap12, Blame blame, String text) {
        String envelope = soap12
                ? FAULT_12.formatted(blame.soap12, StringHelper.xmlEncode(text))
                : FAULT_11.formatted(blame.soap11, StringHelper.xmlEncode(text));
        return new Answer(
                status,
                HttpResponseStatus.valueOf(status).reasonPhrase(),
                HttpHeaders.set("Content-Type", (soap12 ? "application/soap+xml" : "text/xml") + "; charset=UTF-8"),
                Body.of(envelope.getBytes(UTF_8)));
    }

    /** With other bytes, which must not be compressed. */
    public Answer withBody(byte[] bytes) {
        return new Answer(status, reason, Headers.forOtherBytes(headers), Body.of(bytes));
    }
}
