package org.choreogate.gate.party;

import java.util.List;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Step;

/**
 * An operation that a process has with one partner.
 *
 * @param provides whether the process takes the request, rather than sends it
 * @param starts whether the request can start the process
 * @param isOpen whether the partner has no process here
 * @param position the first activity that takes or sends the request
 */
public record Use(
        String link,
        Operation operation,
        boolean provides,
        boolean starts,
        String partner,
        boolean isOpen,
        Position position) {
    public String name() {
        return operation.name();
    }

    /** The request and, if there can be any, its answers. */
    public List<Signal> signals() {
        return Stream.of(Step.Kind.REQUEST, Step.Kind.RESPONSE, Step.Kind.FAULT)
                .limit(operation.hasReply() ? 3 : 1)
                .map(kind -> new Signal(link, name(), kind, provides == (kind == Step.Kind.REQUEST)))
                .toList();
    }
}
