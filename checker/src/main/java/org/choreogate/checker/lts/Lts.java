package org.choreogate.checker.lts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
    private final int[] offsets;
    private final int[] actions;
    private final int[] targets;

    private Lts(Builder builder, int[] offsets, int[] actions, int[] targets) {
        this.name = builder.name;
        this.alphabet = List.copyOf(builder.alphabet.keySet());
        this.stateNames = List.copyOf(builder.stateNames);
        this.ends = (BitSet) builder.ends.clone();
        this.offsets = offsets;
        this.actions = actions;
        this.targets = targets;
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
        return actions.length;
    }

    /** The first transition of a state; {@code first(state + 1)} is one past its last. */
    public int first(int state) {
        return offsets[state];
    }

    public int action(int transition) {
        return actions[transition];
    }

    public int target(int transition) {
        return targets[transition];
    }

    /** Collects states and transitions in any order, and drops repeated transitions. */
    public static final class Builder {
        private final String name;
        private final Map<String, Integer> alphabet = new LinkedHashMap<>();
        private final List<String> stateNames = new ArrayList<>();
        private final BitSet ends = new BitSet();
        private int[] triples = new int[24];
        private int size;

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
            if (size == triples.length) {
                triples = Arrays.copyOf(triples, size * 2);
            }
            triples[size++] = source;
            triples[size++] = action;
            triples[size++] = target;
        }

        public Lts build() {
            int states = stateNames.size();
            int[] starts = new int[states + 1];
            for (int i = 0; i < size; i += 3) {
                starts[triples[i] + 1]++;
            }
            for (int state = 0; state < states; state++) {
                starts[state + 1] += starts[state];
            }
            int[] next = starts.clone();
            long[] keys = new long[size / 3];
            for (int i = 0; i < size; i += 3) {
                keys[next[triples[i]]++] = (long) triples[i + 1] << 32 | (triples[i + 2] - ERROR);
            }
            int[] offsets = new int[states + 1];
            int[] actions = new int[keys.length];
            int[] targets = new int[keys.length];
            int count = 0;
            for (int state = 0; state < states; state++) {
                Arrays.sort(keys, starts[state], starts[state + 1]);
                for (int i = starts[state]; i < starts[state + 1]; i++) {
                    if (i == starts[state] || keys[i] != keys[i - 1]) {
                        actions[count] = (int) (keys[i] >> 32);
                        targets[count++] = (int) keys[i] + ERROR;
                    }
                }
                offsets[state + 1] = count;
            }
            return new Lts(this, offsets, Arrays.copyOf(actions, count), Arrays.copyOf(targets, count));
        }
    }
}
