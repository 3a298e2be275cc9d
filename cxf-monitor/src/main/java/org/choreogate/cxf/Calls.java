package org.choreogate.cxf;

import java.util.Optional;
import java.util.UUID;
import org.apache.cxf.interceptor.Fault;
import org.apache.cxf.message.Message;
import org.apache.cxf.message.MessageUtils;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Violation;
import org.jspecify.annotations.Nullable;

/** What the interceptors of one feature share: which CXF exchanges are observed, and how far each has come. */
final class Calls {
    /** @param echo the request, while an endpoint of this feature may still come to see it */
    private record Call(Observation observation, Echoes.@Nullable Sent echo) {}

    /** Keeps apart the interceptors and the exchange properties of several features on one bus. */
    private final String id = "org.choreogate.cxf." + UUID.randomUUID();

    private final Monitor monitor;
    private final ServiceNames names;
    private final Echoes echoes = new Echoes();
    private volatile boolean serving;

    Calls(Monitor monitor) {
        this.monitor = monitor;
        this.names = new ServiceNames(monitor, id + ".service");
    }

    String idFor(Class<?> interceptor) {
        return id + "." + interceptor.getSimpleName();
    }

    void startServing() {
        serving = true;
    }

    int maxBodyBytes() {
        return monitor.options().maxBodyBytes();
    }

    Optional<String> service(Message request) {
        try {
            return names.of(request);
        } catch (RuntimeException e) {
            Observation.survive(e);
            return Optional.empty();
        }
    }

    boolean isObserved(Message message) {
        return message.getExchange().get(id) != null;
    }

    /** @throws Fault if the request is refused */
    void request(Message message, String service, Payload payload) {
        boolean sending = MessageUtils.isRequestor(message);
        if (!sending && echoes.claim(service, payload)) {
            return;
        }
        Observation observation = Observation.of(monitor, service, payload);
        observation.refusal().ifPresent(violation -> refuse(violation, true));
        message.getExchange()
                .put(id, new Call(observation, sending && serving ? echoes.expect(service, payload) : null));
    }

    /** @throws Fault if the answer is refused */
    void answer(Message message, Payload payload) {
        int status = message.get(Message.RESPONSE_CODE) instanceof Integer code ? code : 200;
        take(message).answered(status, payload).ifPresent(violation -> {
            if (!MessageUtils.isRequestor(message)) {
                // CXF would write the fault into this message, whose envelope is finished.
                message.getExchange().setOutMessage(null);
            }
            refuse(violation, false);
        });
    }

    void end(Message message, boolean accepted) {
        take(message).ended(accepted);
    }

    /** The request has arrived, and its answer will come by another connection, if ever. */
    void acknowledged(Message message) {
        if (message.getExchange().get(id) instanceof Call call) {
            echoes.forget(call.echo());
        }
    }

    private Observation take(Message message) {
        if (message.getExchange().remove(id) instanceof Call call) {
            echoes.forget(call.echo());
            return call.observation();
        }
        return Observation.NONE;
    }

    private static void refuse(Violation violation, boolean request) {
        Fault fault = new Fault(new Exception(Observation.faultString(violation)));
        throw fault.setFaultCode(request ? Fault.FAULT_CODE_CLIENT : Fault.FAULT_CODE_SERVER);
    }
}
