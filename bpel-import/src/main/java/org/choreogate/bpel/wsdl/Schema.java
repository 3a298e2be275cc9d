package org.choreogate.bpel.wsdl;

import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.xml.XmlElement;

/** A schema file, or a schema inside a WSDL document. */
public record Schema(Document document, SchemaContents contents) {
    public Schema(Document document, XmlElement element) {
        this(document, new SchemaContents(element));
    }

    /** The {@code xsd:schema} element. */
    public XmlElement element() {
        return contents.root();
    }

    public String targetNamespace() {
        return element().token("targetNamespace");
    }
}
