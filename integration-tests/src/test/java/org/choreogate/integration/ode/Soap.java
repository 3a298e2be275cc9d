package org.choreogate.integration.ode;

import java.io.StringReader;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

/** Writes and reads the envelopes of the tests' own clients and partners. */
final class Soap {
    private Soap() {}

    static String envelope(String body) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>" + body
                + "</s:Body></s:Envelope>";
    }

    /** Of the first element with this local name. */
    static String text(String element, String envelope) {
        return ofElement("string", element, envelope);
    }

    static String namespaceOf(String element, String envelope) {
        return ofElement("namespace-uri", element, envelope);
    }

    private static String ofElement(String function, String element, String envelope) {
        try {
            return XPathFactory.newDefaultInstance()
                    .newXPath()
                    .evaluate(
                            "%s(//*[local-name() = '%s'])".formatted(function, element),
                            new InputSource(new StringReader(envelope)));
        } catch (XPathExpressionException e) {
            throw new AssertionError(envelope, e);
        }
    }
}
