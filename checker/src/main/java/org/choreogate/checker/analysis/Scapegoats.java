package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks, for a disabled action in a stubborn set, the cut that explains why it stays disabled. Every choice is sound, so
 * this is free to guess. It looks ahead for a <em>quiet</em> cut: one that leads only to what the set holds already, and
 * so brings in no further enabled action.
 */
final class Scapegoats {
    private static final int DEPTH = 48;
    private static final int MOST_LOOKS = 256;
    private static final int FEW_BLOCKERS = 4;
    private static final int RECENT_MOVERS = 12;

    private final Tables tables;
    private final Cursor cursor;
    private final Meter meter;
    private final Enablers enablers;
    private final Neighbours neighbours;
    private final IntPredicate isInSet;

    /** By action: the set for which it was last judged, and its quiet cut then. */
    private final int[] judgedIn;

    private final int[] @Nullable [] quietCuts;

    /** By action: the blocker that last gave a quiet cut. */
    private final int[] favourites;

    /** The candidates of every action that is being judged, one after the other. */
    private final IntArrayList blockers = new IntArrayList();

    private int set;
    private int seed;
    private int looks;

    Scapegoats(Tables tables, Cursor cursor, Meter meter, IntPredicate isInSet) {
        this.tables = tables;
        this.cursor = cursor;
        this.meter = meter;
        this.isInSet = isInSet;
        enablers = new Enablers(tables);
        neighbours = new Neighbours(tables);
        judgedIn = new int[tables.actions()];
        quietCuts = new int[tables.actions()][];
        favourites = new int[tables.actions()];
    }

    void begin(int seedOfSet) {
        seed = seedOfSet;
        set++;
    }

    int[] cut(int action) {
        int[] cut = judgedIn[action] == set ? quietCuts[action] : null;
        if (cut == null) {
            looks = 0;
            cut = judge(action, DEPTH);
            meter.addLightWork(4 * looks);
        }
        if (cut != null) {
            return cut;
        }
        addCandidates(action);
        int[] smallest = cuts(0, action)[0];
        for (int index = 1; index < blockers.size(); index++) {
            smallest = cuts(index, action)[0].length < smallest.length ? cuts(index, action)[0] : smallest;
        }
        blockers.clear();
        return smallest;
    }

    /** While an action is being judged it counts as quiet: actions that wait for each other stay disabled. */
    private int @Nullable [] judge(int action, int depth) {
        judgedIn[action] = set;
        quietCuts[action] = IntArrays.EMPTY_ARRAY;
        int from = blockers.size();
        addCandidates(action);
        int[] cut = quietCut(action, from, 0);
        if (cut == null && depth > 0) {
            cut = quietCut(action, from, depth);
        }
        blockers.size(from);
        quietCuts[action] = cut;
        return cut;
    }

    private int @Nullable [] quietCut(int action, int from, int depth) {
        for (int index = from; index < blockers.size(); index++) {
            for (int[] cut : cuts(index, action)) {
                int quiet = 0;
                while (quiet < cut.length && isQuiet(cut[quiet], depth)) {
                    quiet++;
                }
                if (quiet == cut.length) {
                    favourites[action] = blockers.getInt(index);
                    return cut;
                }
            }
        }
        return null;
    }

    private boolean isQuiet(int node, int depth) {
        if (isInSet.test(node)) {
            return true;
        }
        if (node >= tables.actions() || cursor.isEnabled(node)) {
            return false;
        }
        if (judgedIn[node] == set) {
            return quietCuts[node] != null;
        }
        return depth > 0 && ++looks <= MOST_LOOKS && judge(node, depth - 1) != null;
    }

    private int[][] cuts(int candidate, int action) {
        int component = blockers.getInt(candidate);
        return enablers.cuts(component, cursor.places[component], action);
    }

    /** Of many blockers, as a join has, those that belong to the branch that is running are likely to be quiet. */
    private void addCandidates(int action) {
        int from = blockers.size();
        if (cursor.addBlockers(action, FEW_BLOCKERS, blockers)) {
            return;
        }
        blockers.size(from);
        int[] running = tables.participants[seed];
        for (int index = 0; index < Math.min(running.length, 2); index++) {
            blockers.addElements(blockers.size(), neighbours.of(running[index], action));
        }
        blockers.add(favourites[action]);
        cursor.addMovers(RECENT_MOVERS, blockers);
        int kept = from;
        for (int index = from; index < blockers.size(); index++) {
            int component = blockers.getInt(index);
            if (tables.edges.find(cursor.places[component], action) < 0
                    && Arrays.binarySearch(tables.participants[action], component) >= 0) {
                blockers.set(kept++, component);
            }
        }
        blockers.size(kept);
        cursor.addBlockers(action, 2, blockers);
    }
}
