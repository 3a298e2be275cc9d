package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** A shape whose labels stand for actions of the network: one component, or several that were merged. */
final class Part {
    /** How two parts became one. */
    record Origin(Plan plan, Shapes.Merge merge) {}

    /** Components keep their numbers, and merged parts follow in the order in which they were made. */
    final int number;

    final Shape shape;

    /** Side by side. Actions that the part treats alike have one label, so a hub is no larger for having many spokes. */
    final IntList actions = new IntArrayList();

    final IntList labels = new IntArrayList();
    final @Nullable Origin origin;

    /** Whether it has become part of another. */
    boolean merged;

    Part(int number, Shape shape, @Nullable Origin origin) {
        this.number = number;
        this.shape = shape;
        this.origin = origin;
    }

    int size() {
        return shape.size() + actions.size();
    }
}
