package org.choreogate.checker.analysis;

import java.util.Arrays;

/**
 * One changing state of a network, and its enabled actions, most recently enabled first. Moving a component costs as
 * much as its two places have edges, whatever the size of the network.
 */
final class Cursor {
    static final int NONE = -1;

    final Tables tables;

    /** By component. */
    final int[] places;

    /** For each action, how many of its participants have no edge for it. */
    private final int[] blockers;

    private final int[] older;
    private final int[] newer;
    private int newest = NONE;
    private int enabled;

    Cursor(Tables tables) {
        this.tables = tables;
        places = Arrays.copyOf(tables.firstPlace, tables.size());
        blockers = new int[tables.actions()];
        older = new int[blockers.length];
        newer = new int[blockers.length];
        for (int action = 0; action < blockers.length; action++) {
            blockers[action] = tables.participants[action].length;
        }
        for (int component = places.length - 1; component >= 0; component--) {
            offer(places[component]);
        }
    }

    boolean isEnabled(int action) {
        return blockers[action] == 0;
    }

    int enabled() {
        return enabled;
    }

    /** The most recently enabled action, or {@link #NONE}. */
    int newest() {
        return newest;
    }

    /** The action that was enabled before this one, or {@link #NONE}. */
    int older(int action) {
        return older[action];
    }

    void move(int component, int place) {
        int from = places[component];
        if (from != place) {
            places[component] = place;
            // Offering first keeps the age of an action that both places have.
            offer(place);
            withdraw(from);
        }
    }

    private void offer(int place) {
        int first = tables.firstEdge[place];
        for (int edge = tables.firstEdge[place + 1] - 1; edge >= first; edge--) {
            int action = tables.edgeAction[edge];
            if (edge == first || action != tables.edgeAction[edge - 1]) {
                if (--blockers[action] == 0) {
                    link(action);
                }
            }
        }
    }

    private void withdraw(int place) {
        int first = tables.firstEdge[place];
        for (int edge = tables.firstEdge[place + 1] - 1; edge >= first; edge--) {
            int action = tables.edgeAction[edge];
            if (edge == first || action != tables.edgeAction[edge - 1]) {
                if (blockers[action]++ == 0) {
                    unlink(action);
                }
            }
        }
    }

    private void link(int action) {
        older[action] = newest;
        newer[action] = NONE;
        if (newest != NONE) {
            newer[newest] = action;
        }
        newest = action;
        enabled++;
    }

    private void unlink(int action) {
        if (newer[action] == NONE) {
            newest = older[action];
        } else {
            older[newer[action]] = older[action];
        }
        if (older[action] != NONE) {
            newer[older[action]] = newer[action];
        }
        enabled--;
    }
}
