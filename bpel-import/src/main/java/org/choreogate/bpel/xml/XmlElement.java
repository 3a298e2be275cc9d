package org.choreogate.bpel.xml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Position;

/**
 * An element as it stands in a user's file.
 *
 * @param namespaces every prefix in scope, with the empty prefix for the default namespace
 * @param text the character data directly inside it, joined
 */
public record XmlElement(
        QName name,
        Map<QName, String> attributes,
        Map<String, String> namespaces,
        List<XmlElement> children,
        String text,
        Position position) {
    public String localName() {
        return name.getLocalPart();
    }

    /** The attribute of this name in no namespace. */
    public Optional<String> attribute(String localName) {
        return Optional.ofNullable(attributes.get(new QName(localName)));
    }

    /** The children of this name in this element's own namespace. */
    public List<XmlElement> children(String localName) {
        QName wanted = new QName(name.getNamespaceURI(), localName);
        return children.stream().filter(child -> child.name.equals(wanted)).toList();
    }

    public Optional<XmlElement> child(String localName) {
        return children(localName).stream().findFirst();
    }
}
