package org.choreogate.odehost;

import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.Source;
import org.apache.cxf.headers.Header;
import org.apache.cxf.staxutils.StaxUtils;
import org.apache.ode.utils.DOMUtils;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** The content of an envelope: its header blocks, and the one element of its body. */
record SoapMessage(List<Element> headers, Element body) {
    /** @param context CXF's, of the message that had this payload */
    static SoapMessage of(Map<String, Object> context, Source payload) throws XMLStreamException {
        List<Element> headers = context.get(Header.HEADER_LIST) instanceof List<?> blocks
                ? blocks.stream()
                        .map(block -> (Element) ((Header) block).getObject())
                        .toList()
                : List.of();
        return new SoapMessage(headers, StaxUtils.read(payload).getDocumentElement());
    }

    List<Header> headersForCxf() {
        return headers.stream().map(block -> new Header(nameOf(block), block)).toList();
    }

    static QName nameOf(Element element) {
        return new QName(element.getNamespaceURI(), element.getLocalName());
    }

    /** An element in a document of its own, with copies of the nodes as its content. */
    static Element element(@Nullable String namespace, String name, List<? extends Node> content) {
        Element element = DOMUtils.newDocument().createElementNS(namespace, name);
        element.getOwnerDocument().appendChild(element);
        content.forEach(node -> element.appendChild(element.getOwnerDocument().importNode(node, true)));
        return element;
    }

    static Element element(String namespace, String name, String text) {
        return element(namespace, name, List.of(DOMUtils.newDocument().createTextNode(text)));
    }
}
