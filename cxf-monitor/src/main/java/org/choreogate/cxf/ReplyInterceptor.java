package org.choreogate.cxf;

import java.net.HttpURLConnection;
import org.apache.cxf.message.Message;
import org.apache.cxf.message.MessageUtils;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;
import org.choreogate.conformance.Payload;

/** Shows the monitor the answer that a client got, once WS-Addressing has paired it with its request. */
final class ReplyInterceptor extends AbstractPhaseInterceptor<Message> {
    private final Calls calls;

    ReplyInterceptor(Calls calls) {
        super(calls.idFor(ReplyInterceptor.class), Phase.USER_PROTOCOL);
        this.calls = calls;
    }

    @Override
    public void handleMessage(Message message) {
        Payload answer = message.getContent(Payload.class);
        if (answer == null || !isRequestor(message)) {
            return;
        }
        if (MessageUtils.isPartialResponse(message)
                || Integer.valueOf(HttpURLConnection.HTTP_ACCEPTED).equals(message.get(Message.RESPONSE_CODE))) {
            calls.acknowledged(message);
        } else {
            calls.answer(message, answer);
        }
    }
}
