package org.choreogate.gate.simulation.live;

import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.soap.SoapOperation;

/**
 * A kind of message between the service and an open partner, as the wire tells them apart.
 *
 * @param detail for a declared fault, the element in its detail
 */
record Signal(SoapOperation operation, boolean isFromService, Step.Kind kind, String detail) {
    static Signal request(SoapOperation operation, boolean isFromService) {
        return new Signal(operation, isFromService, Step.Kind.REQUEST, "");
    }

    boolean isRequest() {
        return kind == Step.Kind.REQUEST;
    }

    boolean isOneWayFromService() {
        return isFromService && isRequest() && !operation.signature.hasReply();
    }

    /** The request that this one answers, or else itself. */
    Signal request() {
        return request(operation, isRequest() == isFromService);
    }

    Signal undeclared() {
        return new Signal(operation, isFromService, kind, "");
    }
}
