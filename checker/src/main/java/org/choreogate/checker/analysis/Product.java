package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.IntPredicate;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** The reachable part of a network as one transition system. A state is an end if every component is at one. */
public final class Product {
    private Product() {}

    /** @throws LimitReached if a limit stops it */
    public static Lts of(String name, Network network, Limits limits) {
        return of(name, network, Priority.NONE, limits);
    }

    /** @throws LimitReached if a limit stops it */
    public static Lts of(String name, Network network, Priority priority, Limits limits) {
        return LimitReached.guard(() -> build(name, new Numbering(network), priority, new Meter(limits)));
    }

    private static Lts build(String name, Numbering numbering, Priority priority, Meter meter) {
        Tables tables = numbering.tables;
        IntSet listed = numbering.actions(priority.labels());
        IntPredicate isFavoured = action -> listed.contains(action) == priority.high();
        Lts.Builder product = new Lts.Builder(name);
        numbering.labels().forEach(product::action);
        StateSpace space = new StateSpace(tables, meter);
        Successors successors = space.newSuccessors();
        for (int state = 0; state < space.states.size(); state++) {
            product.addState("");
            if (tables.isEnd(space.places(state))) {
                product.markEnd(state);
            }
            successors.of(space.states, state);
            meter.addTransitions(successors.count);
            IntArrayList actions = new IntArrayList(successors.actions, 0, successors.count);
            actions.addAll(successors.errors);
            boolean anyFavoured = !listed.isEmpty() && actions.intStream().anyMatch(isFavoured);
            for (int index = 0; index < actions.size(); index++) {
                if (anyFavoured && !isFavoured.test(actions.getInt(index))) {
                    continue;
                }
                int target = Lts.ERROR;
                if (index < successors.count) {
                    int offset = index * space.layout.width;
                    target = space.add(successors.states, offset, space.states.hash(successors.states, offset), state);
                }
                product.addTransition(state, tables.label(actions.getInt(index)), target);
            }
        }
        return product.build();
    }
}
