package org.choreogate.checker.analysis;

import org.choreogate.checker.lts.Graph;

/** Goes through the outcomes of one action in one state: each way to pick an edge, not into an error, for everyone. */
final class Firing {
    /** Where the participants go in the current outcome, in their order. */
    final int[] targets;

    private final Tables tables;
    private final int[] first;
    private final int[] current;
    private final int[] end;
    private int count;
    private boolean errs;
    private boolean pending;
    private boolean started;

    Firing(Tables tables) {
        this.tables = tables;
        targets = new int[tables.size()];
        first = new int[targets.length];
        current = new int[targets.length];
        end = new int[targets.length];
    }

    /** Returns whether the action is enabled. If so, {@link #next()} steps to the first outcome. */
    boolean start(int action, int[] places) {
        Graph edges = tables.edges;
        int[] participants = tables.participants[action];
        count = participants.length;
        errs = false;
        pending = true;
        started = false;
        for (int index = 0; index < count; index++) {
            int place = places[participants[index]];
            int edge = edges.find(place, action);
            if (edge < 0) {
                return false;
            }
            end[index] = edges.endOfAction(place, edge);
            for (; edge < end[index] && edges.target(edge) < 0; edge++) {
                errs = true;
            }
            first[index] = edge;
            pending &= edge < end[index];
        }
        return true;
    }

    /** Whether some participant can go into an error. */
    boolean errs() {
        return errs;
    }

    boolean next() {
        if (!pending) {
            return false;
        }
        int index = count;
        if (started) {
            do {
                index--;
            } while (index >= 0 && current[index] + 1 == end[index]);
            if (index < 0) {
                return false;
            }
            targets[index] = tables.edges.target(++current[index]);
        }
        for (int later = started ? index + 1 : 0; later < count; later++) {
            current[later] = first[later];
            targets[later] = tables.edges.target(first[later]);
        }
        started = true;
        return true;
    }
}
