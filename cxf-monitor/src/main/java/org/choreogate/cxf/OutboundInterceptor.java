package org.choreogate.cxf;

import java.io.OutputStream;
import java.util.function.Consumer;
import org.apache.cxf.interceptor.AttachmentOutInterceptor;
import org.apache.cxf.interceptor.StaxOutInterceptor;
import org.apache.cxf.message.Message;
import org.apache.cxf.message.MessageUtils;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;
import org.choreogate.conformance.Payload;

/** Holds an outgoing body back until the monitor has seen it, so that nothing it causes can be seen before it. */
final class OutboundInterceptor extends AbstractPhaseInterceptor<Message> {
    private final Calls calls;
    private final Sent sent;

    OutboundInterceptor(Calls calls) {
        super(calls.idFor(OutboundInterceptor.class), Phase.PRE_STREAM);
        this.calls = calls;
        this.sent = new Sent(calls);
        addBefore(AttachmentOutInterceptor.class.getName());
        addBefore(StaxOutInterceptor.class.getName());
    }

    @Override
    public void handleMessage(Message message) {
        if (message.getContent(OutputStream.class) == null) {
            return;
        }
        if (isRequestor(message)) {
            calls.service(message).ifPresent(service -> {
                hold(message, payload -> calls.request(message, service, payload));
                if (message.getExchange().isOneWay()) {
                    message.getInterceptorChain().add(sent);
                }
            });
        } else if (calls.isObserved(message) && !MessageUtils.isPartialResponse(message)) {
            hold(message, payload -> calls.answer(message, payload));
        }
    }

    @Override
    public void handleFault(Message message) {
        if (isRequestor(message) || MessageUtils.isFault(message)) {
            calls.end(message, false);
        }
    }

    private void hold(Message message, Consumer<Payload> observer) {
        message.setContent(OutputStream.class, new HeldStream(message, calls.maxBodyBytes(), observer));
    }

    /** Runs once a client's one-way request has gone without a failure. */
    private static final class Sent extends AbstractPhaseInterceptor<Message> {
        private final Calls calls;

        Sent(Calls calls) {
            super(calls.idFor(Sent.class), Phase.SETUP_ENDING);
            this.calls = calls;
        }

        @Override
        public void handleMessage(Message message) {
            calls.end(message, true);
        }
    }
}
