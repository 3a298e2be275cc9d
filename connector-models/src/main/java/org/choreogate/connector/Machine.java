package org.choreogate.connector;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One sequential FSP process under construction. State 0 is the initial one. */
public final class Machine {
    /** The target of a transition that must never be taken. */
    public static final int ERROR = -1;

    private final String name;
    private final String comment;
    private final List<State> states = new ArrayList<>();
    private final Set<String> alphabet = new LinkedHashSet<>();

    public record Edge(int from, String label, int to) {}

    private record State(String stem, String comment, List<Edge> edges) {}

    Machine(String name, String comment) {
        this.name = name;
        this.comment = comment;
    }

    public String name() {
        return name;
    }

    String comment() {
        return comment;
    }

    /** Adds a state, whose local process is named after the stem, an upper-case FSP identifier. */
    public int addState(String stem, String stateComment) {
        states.add(new State(stem, stateComment, new ArrayList<>(2)));
        return states.size() - 1;
    }

    public void add(int from, String label, int to) {
        alphabet.add(label);
        states.get(from).edges().add(new Edge(from, label, to));
    }

    /** Makes the machine take part in a label, which it blocks wherever it has no transition for it. */
    public void know(String label) {
        alphabet.add(label);
    }

    public boolean knows(String label) {
        return alphabet.contains(label);
    }

    public int states() {
        return states.size();
    }

    public List<Edge> edges(int state) {
        return Collections.unmodifiableList(states.get(state).edges());
    }

    Set<String> alphabet() {
        return alphabet;
    }

    String stateComment(int state) {
        return states.get(state).comment();
    }

    String stateName(int state) {
        return states.get(state).stem() + "_" + state;
    }

    /** The state that a local process of this name stands for. */
    public static int stateOf(String stateName) {
        return Integer.parseInt(stateName, stateName.lastIndexOf('_') + 1, stateName.length(), 10);
    }
}
