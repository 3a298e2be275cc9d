package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** A shape whose labels stand for actions of the network: one component, or several that were merged. */
final class Part {
    /**
     * How two parts became one.
     *
     * @param slots the action in each slot of the recipe
     */
    record Origin(Part left, Part right, Recipe recipe, IntList slots, Shapes.Merge merge) {}

    /** Components keep their numbers, and merged parts follow in the order in which they were made. */
    final int number;

    final Shape shape;

    /** By label. */
    final IntList actions;

    final @Nullable Origin origin;

    /** Whether it has become part of another. */
    boolean merged;

    Part(int number, Shape shape, IntList actions, @Nullable Origin origin) {
        this.number = number;
        this.shape = shape;
        this.actions = actions;
        this.origin = origin;
    }
}
