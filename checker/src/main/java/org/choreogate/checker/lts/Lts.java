package org.choreogate.checker.lts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An immutable labelled transition system. State 0 is the initial one. The transitions of a state are numbered
 * consecutively and sorted by action, then by target.
 */
public final class Lts {
    /** The target of a transition that violates a property. It is no state. */
    public static final int ERROR = -1;

    /** The action that synchronises with nothing. It is in no alphabet. */
    public static final int TAU = -1;

    private final String name;
    private final List<String> alphabet;
    private final List<String> stateNames;
    private final BitSet ends;
    private final Graph graph;

    private Lts(Builder builder) {
        this.name = builder.name;
        this.alphabet = List.copyOf(builder.alphabet.keySet());
        this.stateNames = List.copyOf(builder.stateNames);
        this.ends = (BitSet) builder.ends.clone();
        this.graph = builder.edges.build(stateNames.size());
    }

    /** A system of one state that keeps these labels from happening. */
    public static Lts blocking(Collection<String> labels) {
        Builder blocker = new Builder("blocker");
        blocker.markEnd(blocker.addState(""));
        labels.forEach(blocker::action);
        return blocker.build();
    }

    public String name() {
        return name;
    }

    /** The labels that it takes part in, by action number. It blocks those for which it has no transition. */
    public List<String> alphabet() {
        return alphabet;
    }

    public int states() {
        return stateNames.size();
    }

    /** The local process that the state stands for, or the empty string. */
    public String stateName(int state) {
        return stateNames.get(state);
    }

    /** Whether the state is FSP's {@code END}. */
    public boolean isEnd(int state) {
        return ends.get(state);
    }

    public int transitions() {
        return graph.edges();
    }

    /** The first transition of a state; {@code first(state + 1)} is one past its last. */
    public int first(int state) {
        return graph.first(state);
    }

    public int action(int transition) {
        return graph.action(transition);
    }

    public int target(int transition) {
        return graph.target(transition);
    }

    /** The transitions without any names. */
    public Graph graph() {
        return graph;
    }

    /** Collects states and transitions in any order, and drops repeated transitions. */
    public static final class Builder {
        private final String name;
        private final Map<String, Integer> alphabet = new LinkedHashMap<>();
        private final List<String> stateNames = new ArrayList<>();
        private final BitSet ends = new BitSet();
        private final Graph.Builder edges = new Graph.Builder();

        public Builder(String name) {
            this.name = name;
        }

        /** Adds the label to the alphabet if it is new, and returns its action number. */
        public int action(String label) {
            Integer known = alphabet.putIfAbsent(label, alphabet.size());
            return known == null ? alphabet.size() - 1 : known;
        }

        public int addState(String stateName) {
            stateNames.add(stateName);
            return stateNames.size() - 1;
        }

        public void markEnd(int state) {
            ends.set(state);
        }

        public void addTransition(int source, int action, int target) {
            edges.add(source, action, target);
        }

        public Lts build() {
            return new Lts(this);
        }
    }
}
