package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.choreogate.checker.lts.Graph;
import org.jspecify.annotations.Nullable;

/**
 * A component, or a minimised product of some, apart from which actions its labels stand for. Equal shapes are one
 * object. What a hidden action meant to the question stays behind as a self-loop with one of the labels below. These do
 * not say which action it was, so that a shape need not remember which of many branches can go wrong.
 */
final class Shape {
    /** An error or watched action for which there is no witness yet is enabled. */
    static final int WANTED = -2;

    /** An error, or an action of the progress set, is enabled. */
    static final int ALIVE = -3;

    /** Some component is not at an end. This and the next are no moves, and matter only where no silent step is left. */
    static final int UNFINISHED = -4;

    /** Some component is in a state that no known deadlock shows. */
    static final int NOVEL = -5;

    /** The class of a label that has no edge. */
    static final int NEVER = -1;

    final Graph graph;
    final int labels;

    private int @Nullable [] classes;

    Shape(Graph graph, int labels) {
        this.graph = graph;
        this.labels = labels;
    }

    int size() {
        return graph.states() + graph.edges();
    }

    /** Labels have the same class if they have the same edges. */
    int classOf(int label) {
        if (classes == null) {
            classes = classify();
        }
        return classes[label];
    }

    private int[] classify() {
        LongArrayList[] edges = new LongArrayList[labels];
        Arrays.setAll(edges, label -> new LongArrayList());
        for (int state = 0; state < graph.states(); state++) {
            for (int edge = graph.seek(state, 0); edge < graph.first(state + 1); edge++) {
                edges[graph.action(edge)].add((long) state * 0x1_0000_1003L + graph.target(edge));
            }
        }
        Map<LongArrayList, Integer> first = new HashMap<>(Map.of(new LongArrayList(), NEVER));
        int[] result = new int[labels];
        Arrays.setAll(result, label -> first.computeIfAbsent(edges[label], key -> label));
        return result;
    }
}
