package org.choreogate.gate.party;

import java.util.Map;
import org.choreogate.gate.result.Step;

/** A message that a process takes or sends on one of its partner links. */
public record Signal(String link, String operation, Step.Kind kind, boolean inbound) {
    /** Its action in a protocol. */
    public String label() {
        return link + (inbound ? " ? " : " ! ") + operation + " " + kind;
    }

    public Signal renamed(Map<String, String> links) {
        return new Signal(links.getOrDefault(link, link), operation, kind, inbound);
    }

    public boolean isRequest() {
        return kind == Step.Kind.REQUEST;
    }

    /** As a noun in a sentence. */
    public String phrase() {
        return (isRequest() ? "" : kind == Step.Kind.FAULT ? "a fault for " : "the reply to ") + operation;
    }
}
