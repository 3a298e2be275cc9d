package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * How to compose two shapes. The <em>slots</em> are the left shape's labels, followed by those that only the right one
 * has. Identical partners have equal recipes, whatever their actions are called.
 *
 * @param rightSlots the slot of each of the right shape's labels
 * @param fates by slot: the label in the result, which several slots may share, or one of the constants
 */
record Recipe(Shape left, Shape right, IntList rightSlots, IntList fates) {
    /** The action cannot happen, or another that no other part can tell from it stands for it. */
    static final int DROPPED = -1;

    static final int HIDDEN = -2;
    static final int HIDDEN_WATCHED = -3;
    static final int HIDDEN_PROGRESS = -4;
    static final int HIDDEN_WATCHED_PROGRESS = -5;

    static int hidden(boolean watched, boolean progress) {
        return progress ? (watched ? HIDDEN_WATCHED_PROGRESS : HIDDEN_PROGRESS) : (watched ? HIDDEN_WATCHED : HIDDEN);
    }

    /** How many labels the result has. */
    int labels() {
        int labels = 0;
        for (int slot = 0; slot < fates.size(); slot++) {
            labels = Math.max(labels, fates.getInt(slot) + 1);
        }
        return labels;
    }
}
