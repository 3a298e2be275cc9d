package org.choreogate.bpel.model;

import java.util.Optional;

/**
 * One process's partner link that reaches another process. A link with several wires publishes its one-way messages
 * to all of them. A link with none is open.
 *
 * @param providerLink the partner link on which the provider receives the messages
 * @param only the one operation that it carries, if woven advice has made it; the provider's others stay as they are
 */
public record Wire(
        BpelProcess caller, String callerLink, BpelProcess provider, String providerLink, Optional<String> only) {
    public Wire(BpelProcess caller, String callerLink, BpelProcess provider, String providerLink) {
        this(caller, callerLink, provider, providerLink, Optional.empty());
    }

    public boolean carries(String operation) {
        return only.isEmpty() || only.get().equals(operation);
    }
}
