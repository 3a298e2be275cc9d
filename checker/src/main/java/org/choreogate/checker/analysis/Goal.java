package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;

/** A {@link Question} in numbers. The sets of actions are never changed. */
record Goal(IntSet watched, List<IntSet> progress, boolean errors) {
    boolean isDeadlocksOnly() {
        return !errors && watched.isEmpty() && progress.isEmpty();
    }
}
