package org.choreogate.gate.result;

import java.util.List;

/**
 * Where a process's partner link leads.
 *
 * @param partners the processes that it calls; none if the link is open
 */
public record Connection(String process, String partnerLink, List<String> partners) {
    public Connection {
        partners = List.copyOf(partners);
    }

    public boolean isOpen() {
        return partners.isEmpty();
    }
}
