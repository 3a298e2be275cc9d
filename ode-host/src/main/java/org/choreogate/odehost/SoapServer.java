package org.choreogate.odehost;

import jakarta.xml.ws.Provider;
import jakarta.xml.ws.WebServiceContext;
import jakarta.xml.ws.WebServiceProvider;
import jakarta.xml.ws.handler.MessageContext;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.transform.Source;
import javax.xml.transform.dom.DOMSource;
import org.apache.cxf.binding.soap.Soap11;
import org.apache.cxf.binding.soap.SoapBindingConstants;
import org.apache.cxf.binding.soap.SoapFault;
import org.apache.cxf.headers.Header;
import org.apache.cxf.jaxws.JaxWsServerFactoryBean;
import org.apache.cxf.jaxws.context.WebServiceContextImpl;
import org.apache.cxf.message.Message;
import org.apache.cxf.transport.http_jetty.JettyHTTPDestination;
import org.apache.cxf.transport.http_jetty.JettyHTTPServerEngine;
import org.eclipse.jetty.server.NetworkConnector;
import org.jspecify.annotations.Nullable;

/** One CXF endpoint that takes the requests for every path. */
@WebServiceProvider
public final class SoapServer implements Provider<Source> {
    private final WebServiceContext contexts = new WebServiceContextImpl();
    private final Inbound inbound;

    private SoapServer(Inbound inbound) {
        this.inbound = inbound;
    }

    /** Returns the port, which is a free one of the loopback interface. */
    static int start(Inbound inbound) {
        JaxWsServerFactoryBean factory = new JaxWsServerFactoryBean();
        factory.setServiceBean(new SoapServer(inbound));
        factory.setAddress("http://" + InetAddress.getLoopbackAddress().getHostAddress() + ":0/");
        factory.setProperties(new HashMap<>(Map.of("allowNonMatchingToDefaultSoapAction", true)));
        var destination = (JettyHTTPDestination) factory.create().getDestination();
        return ((NetworkConnector) ((JettyHTTPServerEngine) destination.getEngine()).getConnector()).getLocalPort();
    }

    /** CXF answers with HTTP 202 where there is no reply. */
    @Override
    public @Nullable Source invoke(Source payload) {
        MessageContext context = contexts.getMessageContext();
        String path = String.valueOf(context.get(Message.REQUEST_URI));
        try {
            Optional<SoapMessage> reply = inbound.take(
                    path,
                    Objects.toString(context.get(SoapBindingConstants.SOAP_ACTION), ""),
                    SoapMessage.of(context, payload));
            context.put(
                    Header.HEADER_LIST,
                    reply.map(message -> new ArrayList<>(message.headersForCxf()))
                            .orElseGet(ArrayList::new));
            return reply.map(message -> new DOMSource(message.body())).orElse(null);
        } catch (SoapFault fault) {
            context.put(Header.HEADER_LIST, new ArrayList<Header>());
            throw fault;
        } catch (Exception e) {
            Journal.trouble(path, e);
            throw new SoapFault(e.toString(), Soap11.getInstance().getReceiver());
        }
    }
}
