package org.choreogate.bpel.wsdl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.xml.XmlElement;

/**
 * What one WSDL document defines itself, in document order. A name that is defined twice is listed twice. Each
 * definition keeps its element, for its position and for whatever is not spelled out here.
 */
public record Wsdl(
        Document document,
        Table<Message> messages,
        Table<PortType> portTypes,
        Table<PartnerLinkType> partnerLinkTypes,
        Table<Property> properties,
        Table<PropertyAlias> aliases,
        Table<Binding> bindings,
        Table<Service> services,
        List<Schema> schemas) {

    /** Something that is looked up by a qualified name. */
    public interface Definition {
        QName name();

        XmlElement source();

        default Position position() {
            return source().position();
        }
    }

    /** Definitions of one kind. */
    public static final class Table<T extends Definition> {
        private final List<T> all;
        private final Map<QName, List<T>> byName = new HashMap<>();

        Table(List<T> all) {
            this.all = List.copyOf(all);
            for (T definition : all) {
                byName.computeIfAbsent(definition.name(), name -> new ArrayList<>(1))
                        .add(definition);
            }
        }

        public List<T> all() {
            return all;
        }

        public List<T> named(QName name) {
            return Collections.unmodifiableList(byName.getOrDefault(name, List.of()));
        }
    }

    public record Message(QName name, List<Part> parts, XmlElement source) implements Definition {
        public Optional<Part> part(String partName) {
            return parts.stream().filter(part -> part.name.equals(partName)).findFirst();
        }

        /** The element of the only part, if there is just one and it is an element. */
        public Optional<QName> soleElement() {
            return parts.size() == 1 ? parts.get(0).element() : Optional.empty();
        }
    }

    public record Part(String name, Optional<QName> element, Optional<QName> type, XmlElement source) {}

    public record PortType(QName name, List<Operation> operations, XmlElement source) implements Definition {
        public Optional<Operation> operation(String operationName) {
            for (Operation operation : operations) {
                if (operation.name.equals(operationName)) {
                    return Optional.of(operation);
                }
            }
            return Optional.empty();
        }
    }

    /**
     * @param outputFirst whether it is a notification or a solicit-response
     * @param faults the message of each fault, by the fault's name, in document order
     */
    public record Operation(
            String name,
            Optional<QName> input,
            Optional<QName> output,
            boolean outputFirst,
            Map<String, QName> faults,
            XmlElement source) {}

    /** @param roles the port type of each role, by the role's name, in document order */
    public record PartnerLinkType(QName name, Map<String, QName> roles, XmlElement source) implements Definition {}

    public record Property(QName name, Optional<QName> type, Optional<QName> element, XmlElement source)
            implements Definition {}

    /** @param name the property's name */
    public record PropertyAlias(
            QName name,
            Optional<QName> messageType,
            Optional<String> part,
            Optional<QName> element,
            Optional<QName> type,
            Optional<String> query,
            XmlElement source)
            implements Definition {}

    public record Binding(QName name, Optional<QName> portType, XmlElement source) implements Definition {}

    public record Service(QName name, List<Port> ports, XmlElement source) implements Definition {}

    public record Port(String name, Optional<QName> binding, Optional<String> address, XmlElement source) {}
}
