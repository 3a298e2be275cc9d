package org.choreogate.bpel.model;

import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * One process definition. Two are equal only if they are the same object.
 *
 * @param root the process element as a scope
 * @param routesByAddress whether its engine delivers callbacks by WS-Addressing, so that they need no correlation set
 */
public record BpelProcess(
        QName name, boolean isAbstract, boolean routesByAddress, Activity.Scope root, ValueTypes valueTypes) {
    public Position position() {
        return root.header().position();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name.getLocalPart();
    }
}
