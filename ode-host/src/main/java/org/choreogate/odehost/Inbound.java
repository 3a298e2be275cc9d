package org.choreogate.odehost;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.wsdl.Operation;
import org.apache.cxf.binding.soap.Soap11;
import org.apache.cxf.binding.soap.SoapFault;
import org.apache.ode.bpel.iapi.Message;
import org.apache.ode.bpel.iapi.MyRoleMessageExchange;
import org.apache.ode.utils.DOMUtils;
import org.w3c.dom.Element;

/** Hands a request to the process that serves its path, and waits for the reply if the operation has one. */
final class Inbound {
    /** Longer than any test, so that what hangs stays so. */
    static final Duration PATIENCE = Duration.ofHours(1);

    private final Engine engine;
    private final Bindings bindings;
    private final SoapClient client;
    private final URI partners;

    private record Accepted(String exchange, Future<?> answered) {}

    Inbound(Engine engine, Bindings bindings, SoapClient client, URI partners) {
        this.engine = engine;
        this.bindings = bindings;
        this.client = client;
        this.partners = partners;
    }

    /** Throws a {@code SoapFault} if the answer is one. */
    Optional<SoapMessage> take(String path, String action, SoapMessage request) throws Exception {
        Optional<SoapPort> served = bindings.servedAt(path);
        if (served.isEmpty()) {
            return client.call(partners.resolve(path), action, request, true);
        }
        SoapPort port = served.get();
        Operation operation = port.operation(request.body(), action);
        Accepted accepted = engine.transaction(() -> accept(port, operation, request));
        if (operation.getOutput() == null) {
            return Optional.empty();
        }
        try {
            accepted.answered().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw failure("Timeout when waiting for the response");
        }
        return Optional.of(engine.transaction(() -> answer(port, operation, accepted.exchange()))
                .get());
    }

    private Accepted accept(SoapPort port, Operation operation, SoapMessage request) {
        MyRoleMessageExchange exchange = engine.runtime()
                .createMessageExchange(UUID.randomUUID().toString(), port.service(), operation.getName());
        exchange.setProperty("isTwoWay", String.valueOf(operation.getOutput() != null));
        Message message =
                exchange.createMessage(operation.getInput().getMessage().getQName());
        message.setMessage(port.message(operation.getInput().getMessage(), request.body()));
        Sessions.read(request.headers(), exchange);
        return new Accepted(exchange.getMessageExchangeId(), exchange.invoke(message));
    }

    /** A fault is thrown only once the transaction is over. */
    private Supplier<SoapMessage> answer(SoapPort port, Operation operation, String id) {
        var exchange = (MyRoleMessageExchange) engine.runtime().getMessageExchange(id);
        SoapFault fault;
        switch (exchange.getStatus()) {
            case RESPONSE -> {
                SoapMessage reply = new SoapMessage(
                        Sessions.ofResponse(exchange, port),
                        port.response(operation, exchange.getResponse().getMessage()));
                return () -> reply;
            }
            case FAULT -> {
                fault = failure(exchange.getFault().toString());
                detail(exchange.getFaultResponse())
                        .ifPresent(detail -> fault.setDetail(SoapMessage.element(null, "detail", List.of(detail))));
            }
            default -> fault = failure("Message exchange failure");
        }
        return () -> {
            throw fault;
        };
    }

    /** The element in the first part or, where that has a simple type, the part itself. */
    private static Optional<Element> detail(Message fault) {
        return Optional.ofNullable(fault.getMessage())
                .map(DOMUtils::getFirstChildElement)
                .map(part ->
                        Optional.ofNullable(DOMUtils.getFirstChildElement(part)).orElse(part));
    }

    private static SoapFault failure(String reason) {
        return new SoapFault(reason, Soap11.getInstance().getReceiver());
    }
}
