package org.choreogate.integration.oracle;

import java.util.List;
import org.choreogate.integration.builder.Act;

/** A scope that has completed and can be compensated, with those inside it that can, in order of completion. */
record Completed(Site scope, Site handler, List<Completed> inner) {
    /** Whether this one, which completed later, must be compensated before the other. */
    boolean dependsOn(Completed earlier) {
        if (scope == earlier.scope) {
            return !(scope.parent().act() instanceof Act.ForEach loop && loop.parallel());
        }
        return earlier.scope.precedesInPart(scope);
    }

    @Override
    public String toString() {
        return scope.index() + inner.toString();
    }
}
