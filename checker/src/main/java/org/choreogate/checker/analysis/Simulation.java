package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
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

    private final Numbering numbering;
    private final Tables tables;
    private final Cursor cursor;
    private final List<String> labels;
    private final Map<String, Integer> silent = new HashMap<>();

    public Simulation(Network network) {
        numbering = new Numbering(network);
        tables = numbering.tables;
        cursor = new Cursor(tables, tables.initial());
        labels = new ArrayList<>(numbering.labels());
        for (int action = tables.shared; action < tables.actions(); action++) {
            labels.add(TAU + tables.participants[action][0]);
            silent.put(labels.get(action), action);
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
            enabled.add(labels.get(action));
            action = cursor.older(action);
        }
        return enabled;
    }

    public boolean isEnabled(String label) {
        int action = action(label);
        return action >= 0 && cursor.isEnabled(action);
    }

    /**
     * Takes an enabled label, by the first transition of each component that has several for it.
     *
     * @return false, with nothing changed, if the step goes into {@code ERROR}
     */
    public boolean step(String label) {
        return step(label, choices -> 0);
    }

    /** Like {@link #step(String)}, but by a random transition of each component that has several. */
    public boolean step(String label, RandomGenerator random) {
        return step(label, choices -> random.nextInt(choices));
    }

    private boolean step(String label, IntUnaryOperator choose) {
        if (!isEnabled(label)) {
            throw new IllegalArgumentException(label + " cannot happen now");
        }
        int action = action(label);
        int[] participants = tables.participants[action];
        int[] targets = new int[participants.length];
        for (int index = 0; index < targets.length; index++) {
            int place = cursor.places[participants[index]];
            int edge = tables.edges.find(place, action);
            int choices = tables.edges.endOfAction(place, edge) - edge;
            targets[index] = tables.edges.target(choices == 1 ? edge : edge + choose.applyAsInt(choices));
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
        return action < 0 ? List.of() : IntList.of(tables.participants[action]);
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
        return silent.getOrDefault(label, numbering.action(label));
    }
}
