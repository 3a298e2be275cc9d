package org.choreogate.integration.oracle;

import java.util.List;
import org.choreogate.integration.builder.Act;

/** A scope that has completed and can be compensated, with those inside it that can, in order of completion. */
record Completed(Site scope, Site handler, List<Completed> inner) {
    /** Whether this one must be compensated before the other. The order of completion counts only among rounds. */
    boolean dependsOn(Completed other, boolean completedLater) {
        if (scope == other.scope) {
            return completedLater && !(scope.parent().act() instanceof Act.ForEach loop && loop.parallel());
        }
        return other.scope.precedesInPart(scope);
    }

    @Override
    public String toString() {
        return scope.index() + inner.toString();
    }
}
