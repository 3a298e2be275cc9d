package org.choreogate.integration.oracle;

/** A message on its way. The caller, the port and the provider share one request, and so its answer. */
final class Message {
    final boolean wantsReply;
    boolean answered;
    Fault fault;

    Message(boolean wantsReply) {
        this.wantsReply = wantsReply;
    }

    void answer(Fault faultOrNull) {
        answered = true;
        fault = faultOrNull;
    }
}
