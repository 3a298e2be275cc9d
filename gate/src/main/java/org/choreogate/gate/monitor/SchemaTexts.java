package org.choreogate.gate.monitor;

import java.io.StringWriter;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Schema;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.conformance.model.MonitorModel;

/** The schemas that go into a monitor file, each once. They name no location, so validation loads nothing. */
final class SchemaTexts {
    private final Map<MonitorModel.SchemaText, Integer> numbers = new LinkedHashMap<>();
    private final IdentityHashMap<XmlElement, Integer> written = new IdentityHashMap<>();

    List<MonitorModel.SchemaText> all() {
        return List.copyOf(numbers.keySet());
    }

    List<Integer> of(Definitions definitions) {
        return definitions.schemas().stream()
                .map(this::number)
                .distinct()
                .sorted()
                .toList();
    }

    private int number(Schema schema) {
        return written.computeIfAbsent(schema.element(), element -> {
            StringWriter text = new StringWriter();
            try {
                XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
                write(element, Map.of(), out);
                out.close();
            } catch (XMLStreamException e) {
                throw new IllegalStateException(e);
            }
            return numbers.computeIfAbsent(
                    new MonitorModel.SchemaText(schema.targetNamespace(), text.toString()), key -> numbers.size());
        });
    }

    private static void write(XmlElement element, Map<String, String> declared, XMLStreamWriter out)
            throws XMLStreamException {
        out.writeStartElement(element.name().getPrefix(), element.localName(), element.namespace());
        for (Map.Entry<String, String> prefix : new TreeMap<>(element.namespaces()).entrySet()) {
            if (!prefix.getValue().equals(declared.getOrDefault(prefix.getKey(), ""))
                    && !prefix.getKey().equals("xml")) {
                out.writeNamespace(prefix.getKey(), prefix.getValue());
            }
        }
        Map<String, String> attributes = new TreeMap<>();
        element.attributes().forEach((name, value) -> attributes.put(name.toString(), value));
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            boolean locates = attribute.getKey().equals("schemaLocation")
                    && element.localName().equals("import");
            if (!attribute.getKey().startsWith("{") && !locates) {
                out.writeAttribute(attribute.getKey(), attribute.getValue());
            }
        }
        for (XmlElement child : element.children()) {
            if (!child.localName().equals("annotation") && !child.localName().equals("include")) {
                write(child, element.namespaces(), out);
            }
        }
        out.writeEndElement();
    }
}
