package org.choreogate.connector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The processes of one composition while they are built. It hands out names and labels that nothing else has. */
public final class Assembly {
    private final List<Machine> machines = new ArrayList<>();
    private final List<Cell<?>> cells = new ArrayList<>();
    private final Map<String, Integer> labelCounts = new HashMap<>();

    private final String suffix;

    /** @param suffix ends the name of each process, to keep apart those of several assemblies in one file */
    public Assembly(String suffix) {
        this.suffix = suffix;
    }

    /** A new label, which FSP's prefix matching counts as one of {@code stem}. */
    public String label(String stem) {
        return stem + "." + labelCounts.merge(stem, 1, Integer::sum);
    }

    public Machine machine(String stem, String comment) {
        Machine machine = new Machine(Identifiers.upper(stem) + "_P" + (machines.size() + 1) + suffix, comment);
        machines.add(machine);
        return machine;
    }

    public <V> Cell<V> cell(String stem, String comment, V initial) {
        Cell<V> cell = new Cell<>(machine(stem, comment), initial);
        cells.add(cell);
        return cell;
    }

    /** Ends the building, and leaves out what can plainly never happen. */
    public Composite finish() {
        cells.forEach(Cell::finish);
        return new Composite(machines);
    }
}
