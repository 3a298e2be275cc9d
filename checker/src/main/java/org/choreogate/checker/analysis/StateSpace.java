package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The packed states of a network, numbered in breadth-first order. No state stores its parent: in that order parents
 * never decrease, so the parent of every 64th state says where to start looking for the others'.
 */
final class StateSpace {
    private static final int SAMPLE = 64;

    final Tables tables;
    final Layout layout;
    final VectorSet states;

    private final Meter meter;
    private final Rules rules;
    private final Successors successors;
    private final IntArrayList sampledParents = new IntArrayList();

    StateSpace(Tables tables, Meter meter) {
        this.tables = tables;
        this.meter = meter;
        layout = new Layout(tables);
        rules = new Rules(tables, layout);
        states = new VectorSet(layout.width);
        successors = newSuccessors();
        long[] initial = new long[layout.width];
        add(initial, 0, states.hash(initial, 0), 0);
    }

    Successors newSuccessors() {
        return new Successors(tables, layout, rules);
    }

    /** The state's number. Calls come in ascending order of parents. */
    int add(long[] state, int offset, int hash, int parent) {
        int size = states.size();
        int number = states.add(state, offset, hash);
        if (number == size) {
            if (number % SAMPLE == 0) {
                sampledParents.add(parent);
            }
            meter.addState();
        }
        return number;
    }

    int[] places(int state) {
        return layout.unpack(states.page(state), states.offset(state), new int[tables.size()]);
    }

    /** A shortest trail to the state. */
    Trail trail(int state) {
        List<Trail.Step> steps = new ArrayList<>();
        for (int child = state; child != 0; ) {
            int parent = sampledParents.getInt(child / SAMPLE);
            while (actionBetween(parent, child) < 0) {
                parent++;
            }
            int action = actionBetween(parent, child);
            int[] places = places(child);
            steps.add(new Trail.Step(
                    action,
                    IntArrayList.toList(
                            Arrays.stream(tables.participants[action]).map(component -> places[component]))));
            child = parent;
        }
        Collections.reverse(steps);
        return new Trail(steps);
    }

    private int actionBetween(int parent, int child) {
        successors.of(states, parent);
        for (int index = 0; index < successors.count; index++) {
            if (states.same(successors.states, index * layout.width, states.page(child), states.offset(child))) {
                return successors.actions[index];
            }
        }
        return -1;
    }
}
