package org.choreogate.conformance.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operation of one service, and who is at its ends.
 *
 * @param caller the name of the calling party in findings
 * @param provider the name of the called party in findings
 * @param scope names the connected part of the deployment; equal keys of different scopes have nothing in common
 * @param served whether a process provides the service, even if it never takes this operation
 * @param unobserved whether its traffic does not pass the monitor
 */
public record Route(
        int service,
        Signature signature,
        String caller,
        String provider,
        String scope,
        List<End> senders,
        List<End> receivers,
        boolean served,
        boolean unobserved,
        @Nullable Deadline deadline) {
    /** The same route, unobserved. */
    public Route hidden() {
        return new Route(service, signature, caller, provider, scope, senders, receivers, served, true, deadline);
    }

    /** @param open whether the party at the other end has no process in the model */
    public record End(int process, String link, boolean open) {}

    /**
     * The time that the reply may take or, for a one-way operation, the time within which it must come.
     *
     * @param causes the routes whose requests start the clock of a one-way operation
     */
    public record Deadline(long millis, List<Integer> causes) {}
}
