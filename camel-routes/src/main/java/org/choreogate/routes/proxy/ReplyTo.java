package org.choreogate.routes.proxy;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * Brings callbacks through the proxy. {@code http://caller:9000/inbox} becomes {@code
 * PROXY/_callers/http-caller-9000/inbox}, which needs no state and means the same after a restart.
 */
final class ReplyTo {
    static final String PREFIX = "/_callers/";

    private static final Set<String> ADDRESSING = Set.of(
            "http://www.w3.org/2005/08/addressing",
            "http://schemas.xmlsoap.org/ws/2004/08/addressing",
            "http://schemas.xmlsoap.org/ws/2004/03/addressing",
            "http://schemas.xmlsoap.org/ws/2003/03/addressing");
    private static final Set<String> REFERENCES = Set.of("ReplyTo", "FaultTo");
    private static final Set<String> SEALS = Set.of("Signature", "EncryptedKey", "EncryptedData", "EncryptedHeader");
    private static final int HEADER_BLOCK = 3;

    private ReplyTo() {}

    /** The body with the configured callers' addresses redirected, unless it has none or is signed or encrypted. */
    static Optional<byte[]> rewrite(XmlText envelope, List<URI> callers, String proxy) {
        List<XmlText.Edit> edits = new ArrayList<>();
        try {
            XMLStreamReader2 reader = envelope.reader();
            boolean inReference = false;
            while (reader.hasNext()) {
                if (reader.next() != XMLStreamConstants.START_ELEMENT) {
                    continue;
                }
                String name = reader.getLocalName();
                boolean addressing = ADDRESSING.contains(String.valueOf(reader.getNamespaceURI()));
                if (SEALS.contains(name)) {
                    return Optional.empty();
                } else if (reader.getDepth() < HEADER_BLOCK && name.equals("Body")) {
                    break;
                } else if (reader.getDepth() == HEADER_BLOCK) {
                    inReference = addressing && REFERENCES.contains(name);
                } else if (inReference
                        && addressing
                        && reader.getDepth() == HEADER_BLOCK + 1
                        && name.equals("Address")) {
                    XmlText.Edit address = XmlText.content(reader);
                    Addresses.parse(address.text())
                            .map(URI::normalize)
                            .filter(target -> isAllowed(target, callers))
                            .ifPresent(target -> edits.add(new XmlText.Edit(
                                    address.start(),
                                    address.end(),
                                    proxy + PREFIX + segment(target) + Addresses.target(target))));
                }
            }
        } catch (XMLStreamException unreadable) {
            return Optional.empty();
        }
        return envelope.edited(edits);
    }

    /** The address that a rewritten one stands for, if it belongs to a configured caller. */
    static Optional<URI> original(String path, List<URI> callers) {
        int slash = path.indexOf('/', PREFIX.length());
        String segment = path.substring(PREFIX.length(), slash < 0 ? path.length() : slash);
        return callers.stream()
                .filter(caller -> segment(caller).equals(segment))
                .findFirst()
                .flatMap(
                        caller -> Addresses.parse(Addresses.origin(caller) + (slash < 0 ? "/" : path.substring(slash))))
                .filter(target -> isAllowed(target, callers));
    }

    private static boolean isAllowed(URI target, List<URI> callers) {
        String path = target.getRawPath() + "/";
        return target.getRawUserInfo() == null
                && !Route.mayEscape(path)
                && callers.stream()
                        .anyMatch(caller -> Addresses.origin(caller).equals(Addresses.origin(target))
                                && path.startsWith(caller.getRawPath() + "/"));
    }

    private static String segment(URI address) {
        return (address.getScheme() + "-" + address.getHost().replaceAll("[\\[\\]:%]", "_") + "-"
                        + Addresses.port(address))
                .toLowerCase(Locale.ROOT);
    }
}
