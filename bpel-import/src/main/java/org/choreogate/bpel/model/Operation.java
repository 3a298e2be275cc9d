package org.choreogate.bpel.model;

import java.util.List;

/**
 * An operation as one process's own WSDL gives it. Where that WSDL is missing, it is inferred from the process: an
 * invoke has an output, or a receive has a reply.
 */
public record Operation(String name, boolean hasReply, List<Fault> faults) {
    public Operation {
        faults = List.copyOf(faults);
    }
}
