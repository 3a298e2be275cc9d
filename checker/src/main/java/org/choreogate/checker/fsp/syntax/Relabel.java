package org.choreogate.checker.fsp.syntax;

import java.util.List;

/** An entry of a relabelling. */
public sealed interface Relabel {
    /** {@code replacement/old}. The variables of the replacement are bound in the old label. */
    record Pair(Label replacement, Label old) implements Relabel {}

    /** <code>forall [i:R]... {...}</code> */
    record Replicated(List<Label.Index> ranges, List<Relabel> relabels) implements Relabel {
        public Replicated {
            ranges = List.copyOf(ranges);
            relabels = List.copyOf(relabels);
        }
    }
}
