package org.choreogate.odehost;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.wsdl.PortType;
import javax.xml.namespace.QName;
import org.apache.ode.bpel.epr.EndpointFactory;
import org.apache.ode.bpel.epr.MutableEndpoint;
import org.apache.ode.bpel.iapi.BindingContext;
import org.apache.ode.bpel.iapi.Endpoint;
import org.apache.ode.bpel.iapi.EndpointReference;
import org.apache.ode.bpel.iapi.EndpointReferenceContext;
import org.apache.ode.bpel.iapi.MessageExchangeContext;
import org.apache.ode.bpel.iapi.MyRoleMessageExchange;
import org.apache.ode.bpel.iapi.PartnerRoleChannel;
import org.apache.ode.bpel.iapi.PartnerRoleMessageExchange;
import org.w3c.dom.Element;

/** What ODE asks of an integration layer: to serve its processes' ports, and to reach their partners'. */
final class Bindings implements BindingContext, EndpointReferenceContext, MessageExchangeContext {
    private final Map<String, SoapPort> served = new ConcurrentHashMap<>();
    private final Engine engine;
    private final SoapClient client;

    Bindings(Engine engine, SoapClient client) {
        this.engine = engine;
        this.client = client;
    }

    Optional<SoapPort> servedAt(String path) {
        return Optional.ofNullable(served.get(path));
    }

    @Override
    public EndpointReference activateMyRoleEndpoint(QName process, Endpoint endpoint) {
        SoapPort port = SoapPort.of(engine.configuration(process), endpoint);
        served.put(URI.create(port.address()).getPath(), port);
        return port.reference();
    }

    /** A port stays, since nothing is undeployed here. */
    @Override
    public void deactivateMyRoleEndpoint(Endpoint endpoint) {}

    @Override
    public PartnerRoleChannel createPartnerRoleChannel(QName process, PortType type, Endpoint endpoint) {
        return new Outbound(engine, client, engine.configuration(process), endpoint);
    }

    @Override
    public long calculateSizeofService(EndpointReference reference) {
        return 0;
    }

    @Override
    public void invokePartner(PartnerRoleMessageExchange exchange) {
        ((Outbound) exchange.getChannel()).invoke(exchange);
    }

    /** The caller's thread is waiting for the reply already. */
    @Override
    public void onAsyncReply(MyRoleMessageExchange exchange) {}

    @Override
    public EndpointReference resolveEndpointReference(Element reference) {
        return EndpointFactory.createEndpoint(reference);
    }

    @Override
    public EndpointReference convertEndpoint(QName type, Element reference) {
        return EndpointFactory.convert(type, reference);
    }

    @Override
    public Map<?, ?> getConfigLookup(EndpointReference reference) {
        return ((MutableEndpoint) reference).toMap();
    }
}
