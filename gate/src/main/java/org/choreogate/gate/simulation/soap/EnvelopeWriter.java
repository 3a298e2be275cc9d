package org.choreogate.gate.simulation.soap;

import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes an envelope on one line. Each entry of its header and body declares its own prefixes, so it can stand alone. */
final class EnvelopeWriter {
    private static final XMLOutputFactory XML = XMLOutputFactory.newDefaultFactory();
    private static final QName TYPE = new QName(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type", "xsi");

    private final XMLStreamWriter out;
    private final String soap;
    private final Map<String, String> prefixes = new HashMap<>();

    private EnvelopeWriter(XMLStreamWriter out, String soap) {
        this.out = out;
        this.soap = soap;
        prefixes.putAll(Map.of("", "", soap, "soap", XMLConstants.XML_NS_URI, "xml", TYPE.getNamespaceURI(), "xsi"));
    }

    static String write(Node envelope) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter out = XML.createXMLStreamWriter(text);
            new EnvelopeWriter(out, envelope.name.getNamespaceURI()).element(envelope, 0);
            out.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text.toString();
    }

    private void element(Node node, int depth) throws XMLStreamException {
        out.writeStartElement(
                prefix(node.name.getNamespaceURI()), node.name.getLocalPart(), node.name.getNamespaceURI());
        for (String namespace : depth == 0 ? List.of(soap) : depth == 2 ? namespacesIn(node) : List.<String>of()) {
            out.writeNamespace(prefix(namespace), namespace);
        }
        if (node.subtype != null) {
            String prefix = prefix(node.subtype.getNamespaceURI());
            attribute(TYPE, (prefix.isEmpty() ? "" : prefix + ":") + node.subtype.getLocalPart());
        }
        for (Node attribute : node.attributes) {
            attribute(attribute.name, attribute.text);
        }
        out.writeCharacters(node.text);
        for (Node child : node.children) {
            element(child, depth + 1);
        }
        out.writeEndElement();
    }

    private void attribute(QName name, String value) throws XMLStreamException {
        out.writeAttribute(prefix(name.getNamespaceURI()), name.getNamespaceURI(), name.getLocalPart(), value);
    }

    private List<String> namespacesIn(Node entry) {
        return entry.all().stream()
                .flatMap(node -> node.subtype == null ? Stream.of(node.name) : Stream.of(node.name, TYPE, node.subtype))
                .map(QName::getNamespaceURI)
                .filter(namespace -> !List.of("", soap, XMLConstants.XML_NS_URI).contains(namespace))
                .distinct()
                .toList();
    }

    private String prefix(String namespace) {
        return prefixes.computeIfAbsent(namespace, key -> "n" + (prefixes.size() - 3));
    }
}
