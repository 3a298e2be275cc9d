package org.choreogate.integration.live;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import javax.xml.namespace.QName;
import org.apache.cxf.Bus;
import org.apache.cxf.BusFactory;
import org.apache.cxf.bus.CXFBusFactory;
import org.apache.cxf.endpoint.AbstractEndpointFactory;
import org.apache.cxf.feature.Feature;
import org.apache.cxf.frontend.ClientProxy;
import org.apache.cxf.jaxws.JaxWsProxyFactoryBean;
import org.apache.cxf.jaxws.JaxWsServerFactoryBean;
import org.apache.cxf.transport.http.HTTPConduit;

/** A bus of its own, with real ledger services on Jetty and real clients. */
final class Cxf implements AutoCloseable {
    static final String PATH = "/ledger";

    final Bus bus = new CXFBusFactory().createBus();
    final Books books = new Books();

    Cxf() {
        BusFactory.setDefaultBus(null);
        BusFactory.setThreadDefaultBus(null);
    }

    /** Returns the origin of a new service. */
    URI serve(Style style, Feature... features) throws IOException {
        URI origin = URI.create("http://127.0.0.1:" + freePort());
        JaxWsServerFactoryBean factory = new JaxWsServerFactoryBean();
        factory.setServiceClass(Ledger.class);
        factory.setServiceBean(books);
        configure(factory, origin, style, features);
        factory.create();
        return origin;
    }

    Ledger client(URI origin, Style style, Feature... features) {
        JaxWsProxyFactoryBean factory = new JaxWsProxyFactoryBean();
        configure(factory.getClientFactoryBean(), origin, style);
        factory.setBus(bus);
        factory.getFeatures().addAll(factory.getClientFactoryBean().getFeatures());
        factory.getFeatures().addAll(List.of(features));
        factory.setProperties(factory.getClientFactoryBean().getProperties());
        Ledger client = factory.create(Ledger.class);
        HTTPConduit conduit = (HTTPConduit) ClientProxy.getClient(client).getConduit();
        conduit.getClient().setVersion("1.1");
        conduit.getClient().setChunkingThreshold(style == Style.CHUNKED ? 1 : 1 << 20);
        return client;
    }

    private void configure(AbstractEndpointFactory factory, URI origin, Style style, Feature... features) {
        factory.setBus(bus);
        factory.setAddress(origin + PATH);
        factory.setServiceName(new QName(Ledger.NAMESPACE, "LedgerService"));
        factory.getFeatures().addAll(List.of(features));
        style.configure(factory);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public void close() {
        bus.shutdown(true);
    }
}
