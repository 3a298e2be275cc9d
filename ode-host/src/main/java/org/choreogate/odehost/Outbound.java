package org.choreogate.odehost;

import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javax.wsdl.Fault;
import javax.wsdl.Operation;
import javax.xml.namespace.QName;
import org.apache.cxf.binding.soap.SoapFault;
import org.apache.ode.bpel.epr.MutableEndpoint;
import org.apache.ode.bpel.iapi.Endpoint;
import org.apache.ode.bpel.iapi.EndpointReference;
import org.apache.ode.bpel.iapi.Message;
import org.apache.ode.bpel.iapi.MessageExchange.FailureType;
import org.apache.ode.bpel.iapi.PartnerRoleChannel;
import org.apache.ode.bpel.iapi.PartnerRoleMessageExchange;
import org.apache.ode.bpel.iapi.ProcessConf;
import org.apache.ode.utils.DOMUtils;
import org.apache.ode.utils.wsdl.WsdlUtils;
import org.w3c.dom.Element;

/** Sends what a process invokes on one partner link, each request on a thread of its own. */
final class Outbound implements PartnerRoleChannel {
    private static final Executor SENDERS = Executors.newCachedThreadPool();

    private final Engine engine;
    private final SoapClient client;
    private final ProcessConf process;
    private final SoapPort port;

    Outbound(Engine engine, SoapClient client, ProcessConf process, Endpoint endpoint) {
        this.engine = engine;
        this.client = client;
        this.process = process;
        port = SoapPort.of(process, endpoint);
    }

    /** The process goes on at once after a one-way message, so what it sends next can overtake that. */
    void invoke(PartnerRoleMessageExchange exchange) {
        Operation operation = exchange.getOperation();
        String target = ((MutableEndpoint) exchange.getEndpointReference()).getUrl();
        String action = port.action(operation);
        SoapMessage request = new SoapMessage(
                Sessions.ofRequest(exchange, target, action),
                port.request(operation, exchange.getRequest().getMessage()));
        URI address = URI.create(configured(target));
        boolean expectsReply = operation.getOutput() != null;
        Callable<Optional<SoapMessage>> call = () -> client.call(address, action, request, expectsReply);
        if (expectsReply) {
            String id = exchange.getMessageExchangeId();
            engine.afterCommit(() -> send(address, () -> {
                Consumer<PartnerRoleMessageExchange> outcome = outcome(operation, call);
                return engine.transaction(() -> {
                    outcome.accept((PartnerRoleMessageExchange) engine.runtime().getMessageExchange(id));
                    return id;
                });
            }));
            exchange.replyAsync();
        } else {
            send(address, call);
            exchange.replyOneWayOk();
        }
    }

    /** An {@code *.endpoint} file overrides the WSDL's address, but not one that the process was given. */
    private String configured(String target) {
        return target.equals(port.address())
                ? process.getEndpointProperties(port.reference()).getOrDefault("address", target)
                : target;
    }

    private static void send(URI address, Callable<?> call) {
        SENDERS.execute(() -> {
            try {
                call.call();
            } catch (Exception e) {
                Journal.trouble(address.toString(), e);
            }
        });
    }

    private Consumer<PartnerRoleMessageExchange> outcome(Operation operation, Callable<Optional<SoapMessage>> call)
            throws Exception {
        try {
            javax.wsdl.Message type = operation.getOutput().getMessage();
            Element reply = port.message(type, call.call().orElseThrow().body());
            return exchange -> exchange.reply(message(exchange, type.getQName(), reply));
        } catch (SoapFault fault) {
            return refusal(operation, fault);
        }
    }

    /** ODE tells a declared fault by the element in its detail alone. */
    private Consumer<PartnerRoleMessageExchange> refusal(Operation operation, SoapFault fault) {
        Element detail = fault.hasDetails() ? DOMUtils.getFirstChildElement(fault.getDetail()) : null;
        Fault declared = detail == null ? null : WsdlUtils.inferFault(operation, SoapMessage.nameOf(detail));
        if (detail == null || declared == null) {
            return exchange -> exchange.replyWithFailure(FailureType.OTHER, fault.getMessage(), null);
        }
        Element content = SoapPort.messageOfOnePart(declared.getMessage(), detail);
        return exchange -> exchange.replyWithFault(
                new QName(port.service().getNamespaceURI(), declared.getName()),
                message(exchange, declared.getMessage().getQName(), content));
    }

    private static Message message(PartnerRoleMessageExchange exchange, QName type, Element content) {
        Message message = exchange.createMessage(type);
        message.setMessage(content);
        return message;
    }

    @Override
    public EndpointReference getInitialEndpointReference() {
        return port.reference();
    }

    @Override
    public void close() {}
}
