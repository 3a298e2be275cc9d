package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import org.choreogate.checker.lts.Graph;
import org.jspecify.annotations.Nullable;

/**
 * Which actions may get in the way of an action that a component offers. As long as none of them happens, the component
 * keeps offering it, with the same errors, and taking it now or later makes no difference. Reads of a variable, or a put
 * and a take on a queue that is neither full nor empty, are not in each other's way.
 */
final class Conflicts {
    /** Past this many comparisons, all that the component offers is taken to conflict. */
    private static final int MOST_COMPARISONS = 1 << 12;

    /** A longer list is replaced by the component's node, which all actions of the place can share. */
    static final int LONG_LIST = 16;

    /** Two actions with more pairs of edges than this, as merged parts have, are taken to conflict. */
    private static final int MOST_CHOICES = 9;

    private static final int MOVES = 1;
    private static final int[] NOTHING = {};

    private final Tables tables;
    private final Graph edges;
    private final Meter meter;

    /** By the first edge of a place for an action. */
    private final int[] @Nullable [] known;

    Conflicts(Tables tables, Meter meter) {
        this.meter = meter;
        this.tables = tables;
        edges = tables.edges;
        known = new int[edges.edges()][];
    }

    /** Nodes of {@link StubbornSets}: actions, or the component for all that it offers. */
    int[] of(int component, int place, int action) {
        int edge = edges.find(place, action);
        if (edge == edges.first(place) && edges.endOfAction(place, edge) == edges.first(place + 1)) {
            return NOTHING;
        }
        int[] nodes = known[edge];
        if (nodes == null) {
            nodes = compute(component, place, action);
            known[edge] = nodes;
        }
        return nodes;
    }

    /** Visits every place that the component can reach by actions that commute with this one. */
    private int[] compute(int component, int start, int action) {
        IntSet conflicts = new IntLinkedOpenHashSet(2);
        IntSet seen = new IntOpenHashSet(2);
        IntArrayList pending = IntArrayList.of(start);
        seen.add(start);
        int comparisons = 0;
        while (!pending.isEmpty()) {
            int place = pending.popInt();
            for (int edge = edges.first(place); edge < edges.first(place + 1); edge = edges.endOfAction(place, edge)) {
                int other = edges.action(edge);
                if (other == action || conflicts.contains(other)) {
                    continue;
                }
                meter.addWork(1);
                if (++comparisons > MOST_COMPARISONS || conflicts.size() > Math.max(LONG_LIST, comparisons / 2)) {
                    return new int[] {tables.actions() + component};
                }
                if (!commute(place, action, other)) {
                    conflicts.add(other);
                    continue;
                }
                for (int move = firstMove(place, other); isMove(move, place, other); move++) {
                    if (seen.add(edges.target(move))) {
                        pending.add(edges.target(move));
                    }
                }
            }
        }
        return conflicts.toIntArray();
    }

    private long choices(int place, int action) {
        return (long) edges.seek(place, action + 1) - edges.seek(place, action);
    }

    private boolean commute(int place, int one, int other) {
        return choices(place, one) * choices(place, other) <= MOST_CHOICES
                && keeps(place, one, other)
                && keeps(place, other, one);
    }

    /**
     * Whether the first action leaves the second as it is, and every path by the first and then the second has a twin in
     * the other order, and every two single steps can be brought together.
     */
    private boolean keeps(int place, int first, int second) {
        for (int edge = firstMove(place, first); isMove(edge, place, first); edge++) {
            int between = edges.target(edge);
            if (status(between, second) != status(place, second)) {
                return false;
            }
            for (int next = firstMove(between, second); isMove(next, between, second); next++) {
                boolean twin = false;
                for (int other = firstMove(place, second); isMove(other, place, second); other++) {
                    twin |= tables.leads(edges.target(other), first, edges.target(next));
                }
                if (!twin) {
                    return false;
                }
            }
            for (int other = firstMove(place, second); isMove(other, place, second); other++) {
                boolean joined = false;
                for (int next = firstMove(between, second); isMove(next, between, second); next++) {
                    joined |= tables.leads(edges.target(other), first, edges.target(next));
                }
                if (!joined) {
                    return false;
                }
            }
        }
        return true;
    }

    /** One bit for moving and one for each kind of error. */
    private int status(int place, int action) {
        int status = 0;
        for (int edge = edges.seek(place, action); isMove(edge, place, action); edge++) {
            status |= edges.target(edge) >= 0 ? MOVES : MOVES << -edges.target(edge);
        }
        return status;
    }

    /** Skips the action's edges into an error. */
    private int firstMove(int place, int action) {
        int edge = edges.seek(place, action);
        while (isMove(edge, place, action) && edges.target(edge) < 0) {
            edge++;
        }
        return edge;
    }

    private boolean isMove(int edge, int place, int action) {
        return edge < edges.first(place + 1) && edges.action(edge) == action;
    }
}
