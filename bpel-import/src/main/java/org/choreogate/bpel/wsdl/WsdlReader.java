package org.choreogate.bpel.wsdl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** Reads a WSDL document, with the extensions of any BPEL dialect. */
final class WsdlReader {
    private static final QName UNNAMED = new QName("");

    private final XmlElement root;
    private final String namespace;

    private WsdlReader(Document document) {
        root = document.root();
        namespace = document.targetNamespace();
    }

    static Wsdl read(Document document) {
        WsdlReader reader = new WsdlReader(document);
        List<Schema> schemas = new ArrayList<>();
        for (XmlElement types : document.root().children("types")) {
            for (XmlElement schema : types.children(Namespaces.XSD, "schema")) {
                schemas.add(new Schema(document, schema));
            }
        }
        return new Wsdl(
                document,
                reader.table("message", reader::message),
                reader.table("portType", reader::portType),
                reader.table("partnerLinkType", reader::partnerLinkType),
                reader.table("property", reader::property),
                reader.table("propertyAlias", WsdlReader::alias),
                reader.table("binding", reader::binding),
                reader.table("service", reader::service),
                List.copyOf(schemas));
    }

    private <T extends Wsdl.Definition> Wsdl.Table<T> table(String localName, Function<XmlElement, T> reader) {
        List<T> definitions = new ArrayList<>();
        for (XmlElement child : root.children()) {
            // BPEL4WS 1.0 calls a partner link type a service link type.
            String kind = child.localName().equals("serviceLinkType") ? "partnerLinkType" : child.localName();
            if (kind.equals(localName)) {
                definitions.add(reader.apply(child));
            }
        }
        return new Wsdl.Table<>(definitions);
    }

    private QName name(XmlElement definition) {
        return new QName(namespace, definition.token("name"));
    }

    private Wsdl.Message message(XmlElement message) {
        List<Wsdl.Part> parts = new ArrayList<>();
        for (XmlElement part : message.children("part")) {
            parts.add(new Wsdl.Part(part.token("name"), part.reference("element"), part.reference("type"), part));
        }
        return new Wsdl.Message(name(message), List.copyOf(parts), message);
    }

    private Wsdl.PortType portType(XmlElement portType) {
        List<Wsdl.Operation> operations = new ArrayList<>();
        for (XmlElement operation : portType.children("operation")) {
            operations.add(operation(operation));
        }
        return new Wsdl.PortType(name(portType), List.copyOf(operations), portType);
    }

    private static Wsdl.Operation operation(XmlElement operation) {
        Optional<QName> input = Optional.empty();
        Optional<QName> output = Optional.empty();
        boolean outputFirst = false;
        Map<String, QName> faults = new LinkedHashMap<>();
        for (XmlElement child : operation.children()) {
            QName message = child.reference("message").orElse(UNNAMED);
            if (child.is(Namespaces.WSDL, "input")) {
                input = Optional.of(message);
            } else if (child.is(Namespaces.WSDL, "output")) {
                output = Optional.of(message);
                outputFirst = input.isEmpty();
            } else if (child.is(Namespaces.WSDL, "fault")) {
                faults.putIfAbsent(child.token("name"), message);
            }
        }
        return new Wsdl.Operation(
                operation.token("name"), input, output, outputFirst, Collections.unmodifiableMap(faults), operation);
    }

    private Wsdl.PartnerLinkType partnerLinkType(XmlElement type) {
        Map<String, QName> roles = new LinkedHashMap<>();
        for (XmlElement role : type.children("role")) {
            Optional<QName> portType = role.reference("portType");
            for (XmlElement older : role.children()) {
                portType =
                        portType.isEmpty() && older.localName().equals("portType") ? older.reference("name") : portType;
            }
            roles.putIfAbsent(role.token("name"), portType.orElse(UNNAMED));
        }
        return new Wsdl.PartnerLinkType(name(type), Collections.unmodifiableMap(roles), type);
    }

    private Wsdl.Property property(XmlElement property) {
        return new Wsdl.Property(name(property), property.reference("type"), property.reference("element"), property);
    }

    private static Wsdl.PropertyAlias alias(XmlElement alias) {
        return new Wsdl.PropertyAlias(
                alias.reference("propertyName").orElse(UNNAMED),
                alias.reference("messageType"),
                alias.attribute("part").map(String::strip),
                alias.reference("element"),
                alias.reference("type"),
                alias.attribute("query")
                        .or(() -> alias.find("query").stream().findFirst().map(XmlElement::text))
                        .map(String::strip),
                alias);
    }

    private Wsdl.Binding binding(XmlElement binding) {
        return new Wsdl.Binding(name(binding), binding.reference("type"), binding);
    }

    private Wsdl.Service service(XmlElement service) {
        List<Wsdl.Port> ports = new ArrayList<>();
        for (XmlElement port : service.children("port")) {
            Optional<String> address = Optional.empty();
            for (XmlElement child : port.children()) {
                address = child.localName().equals("address") ? child.attribute("location") : address;
            }
            ports.add(new Wsdl.Port(port.token("name"), port.reference("binding"), address, port));
        }
        return new Wsdl.Service(name(service), List.copyOf(ports), service);
    }
}
