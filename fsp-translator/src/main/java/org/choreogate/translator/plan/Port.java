package org.choreogate.translator.plan;

import org.choreogate.bpel.model.Message;

/** An operation on one of a process's own partner links. */
public record Port(String link, String operation) {
    public static Port of(Message message) {
        return new Port(message.partnerLink(), message.operation().name());
    }
}
