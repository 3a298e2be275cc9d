package org.choreogate.bpel.rules.process;

import javax.xml.namespace.QName;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** What engines add to the language outside its extension points, and what is therefore no mistake. */
final class Vendors {
    private static final String OPEN_ESB = "http://www.sun.com/wsbpel/";
    private static final String TRANSPORT_PROPERTY = "nmProperty";

    private Vendors() {}

    /** Whether an engine lets the element have, or lack, an attribute against the standard. */
    static boolean allows(XmlElement element, String attribute) {
        return switch (attribute) {
            // Apache ODE's SOAP headers and atomic scopes, and OpenESB's transport properties.
            case "header", TRANSPORT_PROPERTY ->
                element.localName().equals("from") || element.localName().equals("to");
            case "atomic" -> element.localName().equals("scope");
            // Oracle's events need no partner.
            case "partnerLink", "operation" ->
                element.attribute(Namespaces.ORACLE, "eventName").isPresent();
            default -> false;
        };
    }

    /**
     * Whether the engine has a definition without an import. Oracle's finds all through the composite. OpenESB has
     * a message for system faults, and takes the dotted name of a transport property for a property.
     */
    static boolean supplies(Inspection process, QName name) {
        return process.root.xml.namespaces().containsValue(Namespaces.ORACLE)
                || name.getNamespaceURI().startsWith(OPEN_ESB)
                || (name.getPrefix().isEmpty() && name.getLocalPart().contains("."));
    }

    /** Whether it is OpenESB's alias of a transport property, which every message has. */
    static boolean isTransportAlias(Wsdl.PropertyAlias alias) {
        return alias.source().attributes().keySet().stream()
                .anyMatch(attribute -> attribute.getLocalPart().equals(TRANSPORT_PROPERTY));
    }
}
