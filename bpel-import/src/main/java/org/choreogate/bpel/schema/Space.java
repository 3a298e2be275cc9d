package org.choreogate.bpel.schema;

import java.util.Optional;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** The kinds of global component. A name need only be unique within its kind. */
public enum Space {
    TYPE,
    ELEMENT,
    ATTRIBUTE,
    GROUP,
    ATTRIBUTE_GROUP;

    /** The kind that a child of {@code schema} defines, if any. */
    public static Optional<Space> of(XmlElement definition) {
        return switch (definition.namespace().equals(Namespaces.XSD) ? definition.localName() : "") {
            case "simpleType", "complexType" -> Optional.of(TYPE);
            case "element" -> Optional.of(ELEMENT);
            case "attribute" -> Optional.of(ATTRIBUTE);
            case "group" -> Optional.of(GROUP);
            case "attributeGroup" -> Optional.of(ATTRIBUTE_GROUP);
            default -> Optional.empty();
        };
    }
}
