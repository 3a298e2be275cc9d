package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;

/**
 * Which of an action's blockers are worth a look. A join or a broadcast may have thousands, and those that belong to the
 * branch that is running are the likeliest to explain why it stays disabled.
 */
final class Suspects {
    private static final int FEW_BLOCKERS = 4;
    private static final int RECENT_MOVERS = 12;

    /** An action with more participants than this is no close link. */
    private static final int CLOSE = 6;

    private static final int MOST_VISITED = 32;
    private static final int MOST_LINKS = 64;
    private static final int MOST_NEIGHBOURS = 8;

    private final Tables tables;
    private final Cursor cursor;
    private final Long2ObjectMap<int[]> neighbours = new Long2ObjectOpenHashMap<>();

    /** By action: the blocker that last gave a quiet cut, and one that did when no suspect would. */
    private final int[] latest;

    private final int[] kept;

    Suspects(Tables tables, Cursor cursor) {
        this.tables = tables;
        this.cursor = cursor;
        latest = new int[tables.actions()];
        kept = new int[tables.actions()];
    }

    void confirm(int action, int component) {
        latest[action] = component;
    }

    void keepLatest(int action) {
        kept[action] = latest[action];
    }

    /** Appends at least one blocker of the action, for a stubborn set that starts from the seed. */
    void add(int action, int seed, IntArrayList blockers) {
        int from = blockers.size();
        if (cursor.addBlockers(action, FEW_BLOCKERS, blockers)) {
            return;
        }
        blockers.size(from);
        int[] running = tables.participants[seed];
        for (int index = 0; index < Math.min(running.length, 2); index++) {
            blockers.addElements(blockers.size(), neighbours(running[index], action));
        }
        blockers.add(kept[action]);
        blockers.add(latest[action]);
        cursor.addMovers(RECENT_MOVERS, blockers);
        int end = from;
        for (int index = from; index < blockers.size(); index++) {
            int component = blockers.getInt(index);
            if (tables.edges.find(cursor.places[component], action) < 0 && takesPart(component, action)) {
                blockers.set(end++, component);
            }
        }
        blockers.size(end);
        cursor.addBlockers(action, 2, blockers);
    }

    private boolean takesPart(int component, int action) {
        return Arrays.binarySearch(tables.participants[action], component) >= 0;
    }

    /** Some participants of the action that are linked closely to the component, nearest first. */
    private int[] neighbours(int component, int action) {
        long key = (long) component << 32 | action;
        int[] found = neighbours.get(key);
        if (found == null) {
            found = search(component, action);
            neighbours.put(key, found);
        }
        return found;
    }

    private int[] search(int start, int action) {
        IntArrayList visited = IntArrayList.of(start);
        IntArrayList found = new IntArrayList();
        for (int index = 0; index < visited.size() && found.size() < MOST_NEIGHBOURS; index++) {
            int component = visited.getInt(index);
            if (takesPart(component, action)) {
                found.add(component);
            }
            IntList alphabet = tables.components.get(component).alphabet();
            for (int label = 0;
                    label < Math.min(alphabet.size(), MOST_LINKS) && visited.size() < MOST_VISITED;
                    label++) {
                int[] others = tables.participants[alphabet.getInt(label)];
                for (int other = 0; others.length <= CLOSE && other < others.length; other++) {
                    if (!visited.contains(others[other])) {
                        visited.add(others[other]);
                    }
                }
            }
        }
        return found.toIntArray();
    }
}
