package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.choreogate.checker.lts.Graph;

/**
 * One changing state of a network, with its enabled actions and the components that block each other action. Moving a
 * component costs as much as its two places have edges, whatever the size of the network.
 */
final class Cursor {
    static final int NONE = RecencyLists.NONE;

    /** By component. */
    final int[] places;

    private final Tables tables;

    /** A seat is one participant of one action. By edge; NONE for all but the first of a place's edges for an action. */
    private final int[] seatOfEdge;

    private final int[] componentOfSeat;

    /** For each action, the seats of the participants that have no edge for it. */
    private final RecencyLists blockers;

    private final RecencyLists enabled;
    private final RecencyLists fresh;
    private final RecencyLists moved;

    Cursor(Tables tables, int[] start) {
        this.tables = tables;
        places = start.clone();
        int[] firstSeat = new int[tables.actions() + 1];
        for (int action = 0; action < tables.actions(); action++) {
            firstSeat[action + 1] = firstSeat[action] + tables.participants[action].length;
        }
        componentOfSeat = new int[firstSeat[tables.actions()]];
        blockers = new RecencyLists(componentOfSeat.length, tables.actions());
        for (int action = 0; action < tables.actions(); action++) {
            for (int seat = firstSeat[action]; seat < firstSeat[action + 1]; seat++) {
                componentOfSeat[seat] = tables.participants[action][seat - firstSeat[action]];
                blockers.addLast(action, seat);
            }
        }
        seatOfEdge = new int[tables.edges.edges()];
        enabled = new RecencyLists(tables.actions(), 1);
        fresh = new RecencyLists(tables.actions(), 1);
        moved = new RecencyLists(tables.size(), 1);
        for (int component = places.length - 1; component >= 0; component--) {
            for (int place = tables.firstPlace[component]; place < tables.firstPlace[component + 1]; place++) {
                seat(component, place, firstSeat);
            }
            offer(places[component]);
        }
    }

    private void seat(int component, int place, int[] firstSeat) {
        Graph edges = tables.edges;
        for (int edge = edges.first(place); edge < edges.first(place + 1); edge++) {
            int action = edges.action(edge);
            boolean repeated = edge > edges.first(place) && action == edges.action(edge - 1);
            seatOfEdge[edge] =
                    repeated ? NONE : firstSeat[action] + Arrays.binarySearch(tables.participants[action], component);
        }
    }

    boolean isEnabled(int action) {
        return blockers.first(action) == NONE;
    }

    /** The most recently enabled action, or {@link #NONE}. */
    int newest() {
        return enabled.first(0);
    }

    /** The action that was enabled before this one, or {@link #NONE}. */
    int older(int action) {
        return enabled.after(action);
    }

    /** The newest enabled action that was not {@linkplain #park parked} since it became enabled, or {@link #NONE}. */
    int fresh() {
        return fresh.first(0);
    }

    void park(int action) {
        fresh.remove(action);
    }

    /** Treats an enabled action as the oldest. */
    void demote(int action) {
        enabled.remove(action);
        enabled.addLast(0, action);
    }

    /** Appends the components that began to block the action last, and says whether those were all. */
    boolean addBlockers(int action, int most, IntArrayList components) {
        int seat = blockers.first(action);
        for (int count = 0; count < most && seat != NONE; count++) {
            components.add(componentOfSeat[seat]);
            seat = blockers.after(seat);
        }
        return seat == NONE;
    }

    /** Appends the components that moved last. */
    void addMovers(int most, IntArrayList components) {
        int component = moved.first(0);
        for (int count = 0; count < most && component != NONE; count++) {
            components.add(component);
            component = moved.after(component);
        }
    }

    void move(int component, int place) {
        int from = places[component];
        if (from != place) {
            places[component] = place;
            moved.remove(component);
            moved.addFirst(0, component);
            withdraw(from, place);
            offer(place);
        }
    }

    /** Leaves alone the actions that the next place has too, so that they keep their age. */
    private void withdraw(int place, int next) {
        Graph edges = tables.edges;
        int other = edges.first(next);
        int otherEnd = edges.first(next + 1);
        for (int edge = edges.first(place); edge < edges.first(place + 1); edge++) {
            int action = edges.action(edge);
            while (other < otherEnd && edges.action(other) < action) {
                other++;
            }
            if (seatOfEdge[edge] != NONE && (other == otherEnd || edges.action(other) != action)) {
                enabled.remove(action);
                fresh.remove(action);
                blockers.addFirst(action, seatOfEdge[edge]);
            }
        }
    }

    private void offer(int place) {
        Graph edges = tables.edges;
        for (int edge = edges.first(place + 1) - 1; edge >= edges.first(place); edge--) {
            int action = edges.action(edge);
            if (seatOfEdge[edge] != NONE && !isEnabled(action)) {
                blockers.remove(seatOfEdge[edge]);
                if (isEnabled(action)) {
                    enabled.addFirst(0, action);
                    fresh.addFirst(0, action);
                }
            }
        }
    }
}
