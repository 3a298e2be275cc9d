package org.choreogate.bpel.model;

import java.util.List;

/** What the schemas say about the simple values inside a process's variables. Schemas are read on first use. */
public interface ValueTypes {
    /** The type of the value that {@code steps} select in the variable, as in {@link DataPath}. */
    ValueType of(Variable variable, List<String> steps);

    /** @param enumeration the only values allowed, or empty if the type does not list them */
    record ValueType(Kind kind, List<String> enumeration) {
        public static final ValueType UNKNOWN = new ValueType(Kind.UNKNOWN, List.of());
    }

    enum Kind {
        BOOLEAN,
        INTEGER,
        DECIMAL,
        TEXT,
        UNKNOWN
    }
}
