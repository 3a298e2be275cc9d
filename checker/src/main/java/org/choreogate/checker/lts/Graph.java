package org.choreogate.checker.lts;

import java.util.Arrays;

/**
 * Immutable edges between numbered states. The edges of a state are numbered consecutively and sorted by action, then
 * by target. Negative actions and targets are allowed, and mean what their user wants.
 */
public final class Graph {
    private final int[] offsets;
    private final int[] actions;
    private final int[] targets;

    private Graph(int[] offsets, int[] actions, int[] targets) {
        this.offsets = offsets;
        this.actions = actions;
        this.targets = targets;
    }

    public int states() {
        return offsets.length - 1;
    }

    public int edges() {
        return actions.length;
    }

    /** The first edge of a state; {@code first(state + 1)} is one past its last. */
    public int first(int state) {
        return offsets[state];
    }

    public int action(int edge) {
        return actions[edge];
    }

    public int target(int edge) {
        return targets[edge];
    }

    /** The first edge of the state whose action is not below this one, or else {@code first(state + 1)}. */
    public int seek(int state, int action) {
        int low = offsets[state];
        for (int high = offsets[state + 1]; low < high; ) {
            int middle = (low + high) >>> 1;
            if (actions[middle] < action) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The first edge of the state with this action, or -1. */
    public int find(int state, int action) {
        int edge = seek(state, action);
        return edge < offsets[state + 1] && actions[edge] == action ? edge : -1;
    }

    /** One past the last edge of the state that has the same action as this one. */
    public int endOfAction(int state, int edge) {
        int end = edge + 1;
        while (end < offsets[state + 1] && actions[end] == actions[edge]) {
            end++;
        }
        return end;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Graph graph
                && Arrays.equals(offsets, graph.offsets)
                && Arrays.equals(actions, graph.actions)
                && Arrays.equals(targets, graph.targets);
    }

    @Override
    public int hashCode() {
        return (Arrays.hashCode(offsets) * 8191 + Arrays.hashCode(actions)) * 8191 + Arrays.hashCode(targets);
    }

    /** Collects edges in any order, and drops repeated ones. */
    public static final class Builder {
        private int[] triples = new int[24];
        private int size;

        public void add(int source, int action, int target) {
            if (size == triples.length) {
                triples = Arrays.copyOf(triples, (int) Math.min(size * 2L, Integer.MAX_VALUE));
            }
            triples[size++] = source;
            triples[size++] = action;
            triples[size++] = target;
        }

        /** How many were added, repeated ones too. */
        public int size() {
            return size / 3;
        }

        public Graph build(int states) {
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
                keys[next[triples[i]]++] = (long) triples[i + 1] << 32 | ((long) triples[i + 2] - Integer.MIN_VALUE);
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
                        targets[count++] = (int) keys[i] + Integer.MIN_VALUE;
                    }
                }
                offsets[state + 1] = count;
            }
            return new Graph(offsets, Arrays.copyOf(actions, count), Arrays.copyOf(targets, count));
        }
    }
}
