package org.choreogate.routes.adapt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.exc.WstxLazyException;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.stax.StAXSource;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmEmptySequence;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.streams.Predicates;
import net.sf.saxon.s9api.streams.Steps;
import org.apache.camel.util.StringHelper;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.contract.Sandbox;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.UnreadableException;
import org.choreogate.routes.proxy.Body;
import org.jspecify.annotations.Nullable;

/** A message as advice sees it. It is parsed when it is first asked about, and then only once. */
final class Soap {
    private static final String SOAP_11 = "http://schemas.xmlsoap.org/soap/envelope/";
    private static final String SOAP_12 = "http://www.w3.org/2003/05/soap-envelope";
    private static final String TYPE_12 = "application/soap+xml";
    private static final String SIGNATURE = "http://www.w3.org/2000/09/xmldsig#";
    private static final String ENCRYPTION = "http://www.w3.org/2001/04/xmlenc#";

    private final Payload payload;
    private final String type;
    private final int limit;
    private final boolean isSignedInHttp;
    private boolean isParsed;
    private @Nullable Envelope envelope;
    private @Nullable XdmNode body;

    /** An HTTP body that is not compressed, with its {@code Content-Type}. */
    @SuppressWarnings("ArrayRecordComponent") // It is made to be sent once.
    record Bytes(byte[] content, String type) {}

    Soap(Body sent, MultiMap headers, int limit) {
        payload = sent.payload(headers);
        type = Objects.requireNonNullElse(payload.contentType(), "text/xml");
        this.limit = limit;
        isSignedInHttp = headers.contains("Signature") || headers.contains("X-JWS-Signature");
    }

    static boolean isAnnounced12(MultiMap headers) {
        return String.valueOf(headers.get(HttpHeaders.CONTENT_TYPE))
                .toLowerCase(Locale.ROOT)
                .contains(TYPE_12);
    }

    /** A new message with no header. */
    static Bytes around(XdmNode element, boolean soap12) {
        String text = "<s:Envelope xmlns:s=\"" + (soap12 ? SOAP_12 : SOAP_11) + "\"><s:Body>"
                + Stylesheets.text(element, UTF_8) + "</s:Body></s:Envelope>";
        return new Bytes(text.getBytes(UTF_8), (soap12 ? TYPE_12 : "text/xml") + "; charset=UTF-8");
    }

    static String emptyElement(QName name) {
        return "<" + name.getLocalPart() + " xmlns=\"" + StringHelper.xmlEncode(name.getNamespaceURI()) + "\"/>";
    }

    /** The root element. A DOCTYPE is never followed. */
    static Optional<XdmNode> parse(Envelope source) {
        try {
            XMLStreamReader in = source.open();
            try {
                return source.isComplete()
                        ? first(Sandbox.processor().newDocumentBuilder().build(new StAXSource(in)))
                        : Optional.empty();
            } finally {
                in.close();
            }
        } catch (SaxonApiException | XMLStreamException | WstxLazyException e) {
            return Optional.empty();
        }
    }

    private static Optional<XdmNode> first(XdmNode parent) {
        return parent.select(Steps.child(Predicates.isElement())).findFirst();
    }

    private Optional<XdmNode> body() {
        if (!isParsed) {
            isParsed = true;
            try {
                envelope = Envelope.of(payload, limit);
                body = parse(envelope)
                        .flatMap(root -> root.select(
                                        Steps.child(root.getNodeName().getNamespace(), "Body"))
                                .findFirst())
                        .orElse(null);
            } catch (UnreadableException e) {
                return Optional.empty();
            }
        }
        return Optional.ofNullable(body);
    }

    /** The body's element, or no item for an empty body. Nothing if it is too long, malformed or encrypted. */
    Optional<XdmValue> content() {
        return body().filter(found -> !holds(found, ENCRYPTION, "EncryptedData"))
                .map(found -> first(found).<XdmValue>map(element -> element).orElse(XdmEmptySequence.getInstance()));
    }

    XdmNode element() {
        if (content().orElse(null) instanceof XdmNode element) {
            return element;
        }
        throw new Inapplicable("the message is empty, too long, encrypted or no SOAP envelope");
    }

    boolean isFault() {
        return body().flatMap(Soap::first).filter(Soap::isFault).isPresent();
    }

    static boolean isFault(XdmNode element) {
        return element.getNodeName().getLocalName().equals("Fault")
                && List.of(SOAP_11, SOAP_12).contains(element.getNodeName().getNamespace());
    }

    /** Whether any part of it has an XML signature, or it comes in a signed MIME package or HTTP message. */
    boolean isSigned() {
        return isSignedInHttp
                || type.toLowerCase(Locale.ROOT).startsWith("multipart/signed")
                || body().filter(found -> holds(found.getRoot(), SIGNATURE, "Signature"))
                        .isPresent();
    }

    private static boolean holds(XdmNode node, String namespace, String name) {
        return node.select(Steps.descendant(namespace, name)).exists();
    }

    /** The same message, with its headers and attachments, and another element in its body. */
    Bytes with(XdmNode replacement) {
        XdmNode changed = Stylesheets.splice(element(), replacement);
        if (!type.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
            return new Bytes(
                    Stylesheets.text(changed, UTF_8).getBytes(UTF_8),
                    type.replaceAll("(?i);\\s*charset=[^;]*", "") + "; charset=UTF-8");
        }
        // The part keeps its own charset, and every one of those can hold ASCII.
        return new Bytes(
                Objects.requireNonNull(envelope)
                        .withText(Stylesheets.text(changed, StandardCharsets.US_ASCII))
                        .orElseThrow(() -> new Inapplicable("the MIME package cannot be put together again")),
                type);
    }
}
