package org.choreogate.bpel.xml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Position;

/**
 * An element as it stands in a user's file.
 *
 * @param namespaces every prefix in scope, with the empty prefix for the default namespace
 * @param text the character data directly inside it, joined; empty if that is only the white space between children
 * @param position where its start tag begins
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

    public String namespace() {
        return name.getNamespaceURI();
    }

    public boolean is(String namespace, String localName) {
        return localName().equals(localName) && namespace().equals(namespace);
    }

    /** The attribute of this name in no namespace. */
    public Optional<String> attribute(String localName) {
        return attribute("", localName);
    }

    public Optional<String> attribute(String namespace, String localName) {
        return Optional.ofNullable(attributes.get(new QName(namespace, localName)));
    }

    /** An attribute that holds a name or keyword, without the white space around it; empty if it is missing. */
    public String token(String localName) {
        return attribute(localName).orElse("").strip();
    }

    /** An attribute that holds a qualified name. */
    public Optional<QName> reference(String localName) {
        String value = token(localName);
        return value.isEmpty() ? Optional.empty() : Optional.of(qualify(value));
    }

    /** The name that {@code prefix:local} stands for here. An undeclared prefix gives no namespace. */
    public QName qualify(String lexical) {
        int colon = lexical.indexOf(':');
        String prefix = colon < 0 ? "" : lexical.substring(0, colon);
        return new QName(namespaces.getOrDefault(prefix, ""), lexical.substring(colon + 1), prefix);
    }

    /** The children of this name in this element's own namespace. */
    public List<XmlElement> children(String localName) {
        return children(namespace(), localName);
    }

    public List<XmlElement> children(String namespace, String localName) {
        List<XmlElement> found = new ArrayList<>();
        for (XmlElement child : children) {
            if (child.is(namespace, localName)) {
                found.add(child);
            }
        }
        return found;
    }

    public Optional<XmlElement> child(String localName) {
        for (XmlElement child : children) {
            if (child.is(namespace(), localName)) {
                return Optional.of(child);
            }
        }
        return Optional.empty();
    }

    /** The members of a list such as {@code <variables><variable/>...}. */
    public List<XmlElement> grandchildren(String list, String member) {
        List<XmlElement> found = new ArrayList<>();
        for (XmlElement child : children(list)) {
            found.addAll(child.children(member));
        }
        return found;
    }

    /** This element and all below it, in document order. */
    public List<XmlElement> subtree() {
        List<XmlElement> all = new ArrayList<>();
        addSubtree(all);
        return all;
    }

    /** The elements of this local name, in any namespace, at or below this one. */
    public List<XmlElement> find(String localName) {
        List<XmlElement> found = subtree();
        found.removeIf(element -> !element.localName().equals(localName));
        return found;
    }

    private void addSubtree(List<XmlElement> all) {
        all.add(this);
        for (XmlElement child : children) {
            child.addSubtree(all);
        }
    }

    /** The same element in a byte-for-byte copy of its file. */
    public XmlElement copiedTo(String file) {
        List<XmlElement> copies = new ArrayList<>(children.size());
        for (XmlElement child : children) {
            copies.add(child.copiedTo(file));
        }
        Position moved = new Position(file, position.line(), position.column());
        return new XmlElement(name, attributes, namespaces, List.copyOf(copies), text, moved);
    }
}
