package org.choreogate.cxf;

import org.apache.cxf.interceptor.OneWayProcessorInterceptor;
import org.apache.cxf.message.Message;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;

/** Tells the monitor that an endpoint accepts a one-way request, before the caller learns it. */
final class OneWayInterceptor extends AbstractPhaseInterceptor<Message> {
    private final Calls calls;

    OneWayInterceptor(Calls calls) {
        super(calls.idFor(OneWayInterceptor.class), Phase.PRE_LOGICAL);
        this.calls = calls;
        addBefore(OneWayProcessorInterceptor.class.getName());
    }

    @Override
    public void handleMessage(Message message) {
        if (!isRequestor(message) && message.getExchange().isOneWay()) {
            calls.end(message, true);
        }
    }
}
