package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;

/**
 * Chooses the actions to explore in the cursor's state. A set is strongly stubborn if it holds, with an enabled action,
 * its {@link Conflicts} in every participant, and with a disabled one, a cut of one component that blocks it. Those
 * demands are the edges of a graph, whose nodes are the actions and, for all that it offers, each component. The closed
 * components of a search in that graph always form such a set, so the search stops at the first one that is of use.
 */
final class StubbornSets extends StrongComponents {
    private final Tables tables;
    private final Cursor cursor;
    private final Conflicts conflicts;
    private final Scapegoats scapegoats;
    private final Meter meter;
    private final IntArrayList visited = new IntArrayList();
    private final IntArrayList chosen = new IntArrayList();

    StubbornSets(Tables tables, Cursor cursor, Meter meter) {
        super(tables.actions() + tables.size());
        this.tables = tables;
        this.cursor = cursor;
        this.meter = meter;
        conflicts = new Conflicts(tables, meter);
        scapegoats = new Scapegoats(tables, cursor, meter, this::isSeen);
    }

    /** The enabled actions of a stubborn set near the seed, at least one of them wanted, as the seed itself is. */
    IntArrayList near(int seed, IntPredicate wanted) {
        forget(visited);
        visited.clear();
        chosen.clear();
        scapegoats.begin(seed);
        follow(seed);
        for (int index = 0; ; index++) {
            while (index == chosen.size()) {
                step();
            }
            if (wanted.test(chosen.getInt(index))) {
                meter.addLightWork(visited.size());
                return chosen;
            }
        }
    }

    @Override
    void expand(int node) {
        visited.add(node);
        if (node >= tables.actions()) {
            int place = cursor.places[node - tables.actions()];
            for (int edge = tables.edges.first(place); edge < tables.edges.first(place + 1); edge++) {
                follow(tables.edges.action(edge));
            }
        } else if (cursor.isEnabled(node)) {
            for (int component : tables.participants[node]) {
                followAll(conflicts.of(component, cursor.places[component], node));
            }
        } else {
            followAll(scapegoats.cut(node));
        }
    }

    private void followAll(int[] nodes) {
        for (int node : nodes) {
            follow(node);
        }
    }

    @Override
    void close(IntList members, boolean terminal) {
        for (int index = 0; index < members.size(); index++) {
            int node = members.getInt(index);
            if (node < tables.actions() && cursor.isEnabled(node)) {
                chosen.add(node);
            }
        }
    }
}
