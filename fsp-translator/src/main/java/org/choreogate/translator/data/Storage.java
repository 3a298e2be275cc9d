package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.connector.Machine;

/** A variable in one copy of its scope. */
public final class Storage {
    final Holder holder;
    final Map<Place, Tracked> cells = new HashMap<>();
    final List<Change> changes = new ArrayList<>();

    /** The thread that runs the scope. */
    final Machine owner;

    record Change(String label, Write write) {}

    Storage(Holder holder, Machine owner) {
        this.holder = holder;
        this.owner = owner;
    }
}
