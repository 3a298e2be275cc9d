package org.choreogate.bpel.wsdl;

import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.xml.XmlElement;

/**
 * A schema file, or a schema inside a WSDL document.
 *
 * @param element the {@code xsd:schema} element
 */
public record Schema(Document document, XmlElement element) {
    public String targetNamespace() {
        return element.token("targetNamespace");
    }
}
