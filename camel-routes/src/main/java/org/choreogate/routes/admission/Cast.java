package org.choreogate.routes.admission;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.choreogate.routes.store.Version;

/**
 * The stored versions with which a change is checked once.
 *
 * @param entries the deployments whose conversations can meet the change; the others only serve in those
 * @param members by name, as they are before the change
 * @param running the member that is not live after the change, but takes part because it still has instances
 */
record Cast(Set<String> entries, SortedMap<String, Version> members, Optional<Version> running) {
    /** Whether the change replaces or removes this deployment here. */
    boolean changes(String name, Collection<String> changed) {
        return changed.contains(name)
                && running.filter(version -> version.name().equals(name)).isEmpty();
    }
}
