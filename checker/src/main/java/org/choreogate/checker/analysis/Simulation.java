package org.choreogate.checker.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** One run of a network, step by step. A step costs as much as the components that take part, not the network. */
public final class Simulation {
    /** How the silent step of a component is listed and taken, followed by the component's number. */
    public static final String TAU = "tau#";

    private final Tables tables;
    private final Cursor cursor;
    private final Map<String, Integer> silent = new HashMap<>();
    private final String[] labels;

    public Simulation(Network network) {
        tables = new Tables(network);
        cursor = new Cursor(tables);
        labels = new String[tables.actions()];
        for (int action = 0; action < labels.length; action++) {
            String label = tables.labels[action];
            labels[action] = label == null ? TAU + tables.participants[action][0] : label;
            if (label == null) {
                silent.put(labels[action], action);
            }
        }
    }

    /** The labels that can happen now, also into {@code ERROR}, with the most recently enabled first. */
    public List<String> enabled() {
        return enabled(Integer.MAX_VALUE);
    }

    /** The first few of {@link #enabled()}, at the cost of those few. */
    public List<String> enabled(int most) {
        List<String> enabled = new ArrayList<>();
        for (int action = cursor.newest(); action != Cursor.NONE && enabled.size() < most; ) {
            enabled.add(labels[action]);
            action = cursor.older(action);
        }
        return enabled;
    }

    public boolean isEnabled(String label) {
        int action = action(label);
        return action >= 0 && cursor.isEnabled(action);
    }

    /** Takes an enabled label, by the first transition of each component that has several for it. */
    public boolean step(String label) {
        return step(label, choices -> 0);
    }

    /** Takes an enabled label, by a random transition of each component that has several for it. */
    public boolean step(String label, RandomGenerator random) {
        return step(label, choices -> random.nextInt(choices));
    }

    /** Returns false, and changes nothing, if the step goes into {@code ERROR}. */
    private boolean step(String label, IntUnaryOperator choose) {
        if (!isEnabled(label)) {
            throw new IllegalArgumentException(label + " cannot happen now");
        }
        int action = action(label);
        int[] participants = tables.participants[action];
        int[] targets = new int[participants.length];
        for (int index = 0; index < targets.length; index++) {
            int place = cursor.places[participants[index]];
            int edge = tables.find(place, action);
            int choices = tables.endOfAction(place, edge) - edge;
            targets[index] = tables.edgeTarget[choices == 1 ? edge : edge + choose.applyAsInt(choices)];
            if (targets[index] == Lts.ERROR) {
                return false;
            }
        }
        for (int index = 0; index < targets.length; index++) {
            cursor.move(participants[index], targets[index]);
        }
        return true;
    }

    /** The components that have the label in their alphabet. */
    public List<Integer> participants(String label) {
        int action = action(label);
        return action < 0
                ? List.of()
                : Arrays.stream(tables.participants[action]).boxed().toList();
    }

    public int state(int component) {
        return cursor.places[component] - tables.firstPlace[component];
    }

    public List<Integer> states() {
        return IntStream.range(0, tables.size()).map(this::state).boxed().toList();
    }

    /** Goes back to the initial state. */
    public void reset() {
        for (int component = tables.size() - 1; component >= 0; component--) {
            cursor.move(component, tables.firstPlace[component]);
        }
    }

    private int action(String label) {
        return silent.getOrDefault(label, tables.action(label));
    }
}
