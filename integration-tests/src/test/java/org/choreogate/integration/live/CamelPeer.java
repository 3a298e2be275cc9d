package org.choreogate.integration.live;

import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.cxf.common.DataFormat;
import org.apache.camel.component.cxf.jaxws.CxfEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.language.xpath.XPathBuilder;

/** The peer in the benchmark: Camel's CXF proxy in PAYLOAD mode, which reads two values from each request. */
final class CamelPeer {
    private CamelPeer() {}

    /** The arguments are the address to listen at and the one to forward to. */
    public static void main(String[] arguments) throws Exception {
        // The fastest of the settings that were tried. The JDK otherwise keeps only five connections alive.
        System.setProperty("http.maxConnections", "256");
        System.setProperty("org.apache.cxf.transport.http.forceURLConnection", "true");
        CamelContext camel = new DefaultCamelContext();
        camel.setStreamCaching(false);
        camel.addRoutes(new RouteBuilder() {
            @Override
            public void configure() {
                from(payloadEndpoint(camel, arguments[0]))
                        .setProperty("account", value("account"))
                        .setProperty("amount", value("amount"))
                        .removeHeaders("Host|Content-Length|CamelHttp.*")
                        .to(payloadEndpoint(camel, arguments[1]));
            }
        });
        camel.start();
        Thread.currentThread().join();
    }

    private static XPathBuilder value(String name) {
        return XPathBuilder.xpath("/*/t:" + name, String.class).namespace("t", Ledger.NAMESPACE);
    }

    private static CxfEndpoint payloadEndpoint(CamelContext camel, String address) {
        CxfEndpoint endpoint = camel.getEndpoint("cxf:" + address, CxfEndpoint.class);
        endpoint.setServiceClass(Ledger.class);
        endpoint.setDataFormat(DataFormat.PAYLOAD);
        endpoint.setSynchronous(true);
        // A streamed payload could be read only once.
        endpoint.setAllowStreaming(false);
        return endpoint;
    }
}
