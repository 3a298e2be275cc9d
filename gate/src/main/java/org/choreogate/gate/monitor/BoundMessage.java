package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;

/** Where a binding puts the parts of a message. */
public record BoundMessage(List<Header> headers, List<Wsdl.Part> body) {
    /** @param message may be another than the one in the body */
    public record Header(QName message, Wsdl.Part part) {}

    /** @param bound the binding's {@code input} or {@code output}; without one, all parts are in the body */
    public static BoundMessage of(Definitions definitions, QName name, Optional<XmlElement> bound) {
        List<Header> headers = new ArrayList<>();
        List<Wsdl.Part> body = new ArrayList<>(
                definitions.message(name).map(Wsdl.Message::parts).orElse(List.of()));
        bound.stream().flatMap(one -> soap(one, "header")).forEach(header -> {
            QName holder = header.reference("message").orElse(name);
            definitions
                    .message(holder)
                    .flatMap(message -> message.part(header.token("part")))
                    .ifPresent(part -> {
                        headers.add(new Header(holder, part));
                        body.removeIf(
                                other -> holder.equals(name) && other.name().equals(part.name()));
                    });
        });
        bound.stream()
                .flatMap(one -> soap(one, "body"))
                .flatMap(soap -> soap.attribute("parts").stream())
                .forEach(listed ->
                        body.removeIf(part -> !List.of(listed.split("\\s+")).contains(part.name())));
        return new BoundMessage(headers, body);
    }

    public static boolean isRpc(Wsdl.Binding binding, XmlElement operation) {
        return Stream.concat(soap(operation, "operation"), soap(binding.source(), "binding"))
                .flatMap(soap -> soap.attribute("style").stream())
                .findFirst()
                .filter(style -> style.strip().equals("rpc"))
                .isPresent();
    }

    /** The extension elements of SOAP 1.1 or 1.2, also those inside a MIME binding. */
    public static Stream<XmlElement> soap(XmlElement parent, String name) {
        List<XmlElement> candidates =
                name.equals("body") || name.equals("header") ? parent.subtree() : parent.children();
        return candidates.stream()
                .filter(child -> child.localName().equals(name)
                        && child.namespace().startsWith("http://schemas.xmlsoap.org/wsdl/soap"));
    }
}
