package org.choreogate.integration.live;

import jakarta.xml.ws.soap.SOAPBinding;
import java.util.Map;
import org.apache.cxf.endpoint.AbstractEndpointFactory;
import org.apache.cxf.message.Message;
import org.apache.cxf.transport.common.gzip.GZIPFeature;
import org.apache.cxf.ws.addressing.WSAddressingFeature;

/** The ways in which CXF can put the same call on the wire, each with something that shows in it. */
enum Style {
    SOAP_11("text/xml"),
    SOAP_12("application/soap+xml"),
    GZIP("gzip"),
    MTOM("multipart/related"),
    GZIPPED_MTOM_12("gzip"),
    CHUNKED("text/xml"),
    LATIN_1("ISO-8859-1"),
    UTF_16("UTF-16"),
    ADDRESSING("text/xml");

    /** A part of the request's Content-Type or Content-Encoding. */
    final String mark;

    Style(String mark) {
        this.mark = mark;
    }

    void configure(AbstractEndpointFactory factory) {
        if (this == SOAP_12 || this == GZIPPED_MTOM_12) {
            factory.setBindingId(SOAPBinding.SOAP12HTTP_BINDING);
        }
        if (this == GZIP || this == GZIPPED_MTOM_12) {
            GZIPFeature gzip = new GZIPFeature();
            gzip.setThreshold(0);
            gzip.setForce(true);
            factory.getFeatures().add(gzip);
        }
        if (this == ADDRESSING) {
            factory.getFeatures().add(new WSAddressingFeature());
        }
        factory.getProperties(true)
                .putAll(
                        switch (this) {
                            case MTOM, GZIPPED_MTOM_12 -> Map.of(Message.MTOM_ENABLED, true);
                            case LATIN_1, UTF_16 -> Map.of(Message.ENCODING, mark);
                            default -> Map.of();
                        });
    }
}
