package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks, for a disabled action in a stubborn set, the cut that explains why it stays disabled. Every choice is sound, so
 * this is free to guess. It looks ahead for a <em>quiet</em> cut: one that leads only to what the set holds already, and
 * so brings in no further enabled action. Costly ways to find one are tried ever more rarely, after the first, second,
 * fourth, ... miss, and what they find is remembered.
 */
final class Scapegoats {
    private static final int DEPTH = 48;
    private static final int MOST_LOOKS = 256;
    private static final int MOST_LOOKS_TO_LEARN = 4096;

    private final Tables tables;
    private final Cursor cursor;
    private final Meter meter;
    private final Enablers enablers;
    private final Suspects suspects;
    private final IntPredicate isInSet;

    /** By action: the set for which it was last judged, its quiet cut then, and how often it had none. */
    private final int[] judgedIn;

    private final int[] @Nullable [] quietCuts;
    private final int[] misses;

    /** The suspects of every action that is being judged, one after the other. */
    private final IntArrayList blockers = new IntArrayList();

    private int set;
    private int seed;
    private int looks;
    private int lastLook;
    private boolean learning;

    Scapegoats(Tables tables, Cursor cursor, Meter meter, IntPredicate isInSet) {
        this.tables = tables;
        this.cursor = cursor;
        this.meter = meter;
        this.isInSet = isInSet;
        enablers = new Enablers(tables, meter);
        suspects = new Suspects(tables, cursor);
        judgedIn = new int[tables.actions()];
        quietCuts = new int[tables.actions()][];
        misses = new int[tables.actions()];
    }

    void begin(int seedOfSet) {
        seed = seedOfSet;
        set++;
    }

    int[] cut(int action) {
        int[] cut = judgedIn[action] == set ? quietCuts[action] : null;
        if (cut == null) {
            looks = 0;
            lastLook = MOST_LOOKS;
            cut = judge(action, DEPTH);
            meter.addLightWork(4 * looks);
        }
        if (cut != null) {
            return cut;
        }
        suspects.add(action, seed, blockers);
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
        suspects.add(action, seed, blockers);
        int[] cut = knownCut(action, from, 0);
        cut = cut != null ? cut : knownCut(action, from, depth);
        if (cut == null && !learning && Integer.bitCount(++misses[action]) == 1) {
            learning = true;
            lastLook += MOST_LOOKS_TO_LEARN;
            cut = learnCut(action, from, depth);
            lastLook = looks + MOST_LOOKS;
            learning = false;
        }
        blockers.size(from);
        quietCuts[action] = cut;
        return cut;
    }

    private int @Nullable [] knownCut(int action, int from, int depth) {
        for (int index = from; index < blockers.size() && (depth == 0 || looks < lastLook); index++) {
            for (int[] cut : cuts(index, action)) {
                int quiet = 0;
                while (quiet < cut.length && isQuiet(cut[quiet], depth)) {
                    quiet++;
                }
                if (quiet == cut.length) {
                    suspects.confirm(action, blockers.getInt(index));
                    return cut;
                }
            }
        }
        return null;
    }

    /** Looks further along the suspects' paths, and then at all the other blockers. */
    private int @Nullable [] learnCut(int action, int from, int depth) {
        int suspected = blockers.size();
        for (int index = from; index < suspected; index++) {
            int component = blockers.getInt(index);
            int[] cut = enablers.learn(component, cursor.places[component], action, node -> isQuiet(node, depth));
            if (cut != null) {
                return cut;
            }
        }
        cursor.addBlockers(action, MOST_LOOKS_TO_LEARN, blockers);
        meter.addLightWork(blockers.size() - suspected);
        // A parent that waits for all its branches has blocked for longer than any of them.
        IntArrays.reverse(blockers.elements(), suspected, blockers.size());
        int[] cut = knownCut(action, suspected, depth);
        if (cut != null) {
            suspects.keepLatest(action);
        }
        return cut;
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
        return depth > 0 && ++looks <= lastLook && judge(node, depth - 1) != null;
    }

    private int[][] cuts(int blocker, int action) {
        int component = blockers.getInt(blocker);
        return enablers.cuts(component, cursor.places[component], action);
    }
}
