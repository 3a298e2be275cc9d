package org.choreogate.checker.analysis;

import org.choreogate.checker.lts.Graph;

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

    final Graph graph;
    final int labels;

    Shape(Graph graph, int labels) {
        this.graph = graph;
        this.labels = labels;
    }

    int size() {
        return graph.states() + graph.edges();
    }
}
