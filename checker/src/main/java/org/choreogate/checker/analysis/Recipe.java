package org.choreogate.checker.analysis;

import java.util.List;

/**
 * How to compose two shapes. It names no action, so identical partners have equal recipes.
 *
 * @param labels how many labels the result has
 */
record Recipe(Shape left, Shape right, List<Sync> syncs, int labels) {
    /** In place of a label, for a side that takes no part. */
    static final int ABSENT = -1;

    static final int HIDDEN = -1;
    static final int HIDDEN_WATCHED = -2;
    static final int HIDDEN_PROGRESS = -3;
    static final int HIDDEN_WATCHED_PROGRESS = -4;

    /**
     * One way for the product to move.
     *
     * @param fate the label in the result, or one of the ways to be hidden
     */
    record Sync(int left, int right, int fate) {}

    static int hidden(boolean watched, boolean progress) {
        return progress ? (watched ? HIDDEN_WATCHED_PROGRESS : HIDDEN_PROGRESS) : (watched ? HIDDEN_WATCHED : HIDDEN);
    }
}
