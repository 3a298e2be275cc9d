package org.choreogate.integration.live;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.xml.ws.Service;
import java.io.IOException;
import java.net.URI;
import javax.xml.namespace.QName;
import org.apache.cxf.BusFactory;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.routes.proxy.ProxyConfiguration;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.proxy.Upstreams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProxyWithCxfTest extends LiveFixture {
    private final Cxf cxf = closing(new Cxf());

    @ParameterizedTest
    @EnumSource
    void callsPassByteForByteOverOneConnectionAndAreMonitored(Style style) throws Exception {
        Tap client = new Tap();
        Tap service = new Tap();
        Monitor monitor = monitor(contractsFile, Options.DEFAULT);

        assertMonitored(monitor, cxf.client(proxy(monitor, cxf.serve(style, service)), style, client));

        assertThat(service.received).hasSize(5).containsExactlyElementsOf(client.sent());
        assertThat(client.received).hasSize(4).isSubsetOf(service.sent());
        assertThat(service.requestForms).allSatisfy(form -> assertThat(form).containsIgnoringCase(style.mark));
        assertThat(service.callerPorts).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"SOAP_11", "GZIPPED_MTOM_12"})
    void enforcementAnswersWithFaultsThatAClientCanRead(Style style) throws Exception {
        Monitor monitor = monitor(contractsFile, Options.DEFAULT.withEnforce(true));
        assertEnforced(cxf.client(proxy(monitor, cxf.serve(style)), style), cxf.books);
    }

    @Test
    void anAttachmentBeyondTheBoundStreamsThroughWhileItsEnvelopeIsMonitored() throws Exception {
        Monitor monitor = monitor(plainFile, Options.DEFAULT.withMaxBodyBytes(8000));
        assertMonitored(monitor, cxf.client(proxy(monitor, cxf.serve(Style.MTOM)), Style.MTOM));
    }

    @Test
    void aClientMadeFromTheProxysWsdlCallsTheProxy() throws Exception {
        Monitor monitor = monitor(plainFile, Options.DEFAULT);
        URI wsdl = proxy(monitor, cxf.serve(Style.SOAP_11)).resolve(Cxf.PATH + "?wsdl");
        BusFactory.setThreadDefaultBus(cxf.bus);

        converse(
                Service.create(wsdl.toURL(), new QName(Ledger.NAMESPACE, "LedgerService"))
                        .getPort(Ledger.class),
                "a");

        assertThat(monitor.count(Counter.MESSAGES)).isEqualTo(MESSAGES);
    }

    private URI proxy(Monitor monitor, URI upstream) throws IOException {
        return closing(ProxyServer.start(
                        ProxyServer.Listener.loopback(0),
                        Transport.DEFAULT,
                        ProxyConfiguration.of(monitor, Upstreams.of(upstream))))
                .address();
    }
}
