package org.choreogate.translator.data;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import org.choreogate.connector.Cell;
import org.choreogate.connector.Machine;

/** The process that holds one tracked value, and the labels that read and overwrite it. */
public final class Tracked {
    private final Cell<Value> cell;
    private final Machine owner;
    private final Set<String> reads = new LinkedHashSet<>();
    private final Set<String> writes = new LinkedHashSet<>();

    private boolean isEverKnown;

    Tracked(Cell<Value> cell, Machine owner) {
        this.cell = cell;
        this.owner = owner;
    }

    /** The thread that runs the scope that declares it. */
    public Machine owner() {
        return owner;
    }

    /** The labels that depend on the value from before them. */
    public Set<String> reads() {
        return Collections.unmodifiableSet(reads);
    }

    public Set<String> writes() {
        return Collections.unmodifiableSet(writes);
    }

    /** Whether anything but an unknown value is ever written to it. */
    public boolean isEverKnown() {
        return isEverKnown;
    }

    /** Makes a label drop a value that nothing will read, so that states which differ only in it become one. */
    public void forget(String label) {
        cell.reset(label);
    }

    /** Allows the label if the value is {@code held}, and leaves {@code settled} in its place. */
    void read(String label, Value held, Value settled) {
        noteRead(label);
        cell.move(label, held, settled);
    }

    /** Allows the label if the value is this one, or is unknown and so can become it. */
    void assume(String label, Value value) {
        noteRead(label);
        cell.update(label, held -> held.equals(Value.UNKNOWN) || held.equals(value) ? value : null);
    }

    private void noteRead(String label) {
        if (!writes.contains(label)) {
            reads.add(label);
        }
    }

    void write(String label, Value value) {
        writes.add(label);
        isEverKnown |= !value.equals(Value.UNKNOWN);
        cell.set(label, value);
    }
}
