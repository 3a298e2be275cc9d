package org.choreogate.checker.fsp.syntax;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** An ordered set of values: integers or labels. */
public sealed interface Domain {
    /** The set of the labels with these dotted names. */
    static Domain of(Collection<String> dotted) {
        List<Label> labels = new ArrayList<>(dotted.size());
        for (String label : dotted) {
            labels.add(Label.of(label));
        }
        return new Enumeration(labels);
    }

    /** The value of an expression or, where that is just the name of a range or a set, all of its values. */
    record Value(Expr value) implements Domain {}

    /** {@code low..high} */
    record Interval(Expr low, Expr high, Place at) implements Domain {}

    /** <code>{a, b[1..2]}</code> */
    record Enumeration(List<Label> labels) implements Domain {
        public Enumeration {
            labels = List.copyOf(labels);
        }
    }

    /** {@code Set \ Removed} */
    record Difference(Domain set, Domain removed) implements Domain {}
}
