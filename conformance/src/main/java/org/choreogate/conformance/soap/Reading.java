package org.choreogate.conformance.soap;

import java.util.List;
import javax.xml.namespace.QName;
import org.choreogate.conformance.Event;
import org.jspecify.annotations.Nullable;

/**
 * What a scan has made of a message.
 *
 * @param event the message, if it is one of exactly one operation
 * @param candidates the routes that a request without an event may belong to; none if the service has no such operation
 * @param element the body's first element
 * @param opaque whether its body, or a part of that, is encrypted
 * @param validated whether the element is a global one of the operation's schemas
 */
public record Reading(
        @Nullable Event event,
        List<String> candidates,
        QName element,
        boolean soap12,
        boolean opaque,
        boolean validated) {
    /** Whether it belongs to a protocol such as WS-ReliableMessaging or WS-Trust, which stacks answer by themselves. */
    public boolean isInfrastructure() {
        String namespace = element.getNamespaceURI();
        return element.getLocalPart().isEmpty()
                || namespace.startsWith("http://schemas.xmlsoap.org/ws/")
                || namespace.startsWith("http://docs.oasis-open.org/ws-");
    }
}
