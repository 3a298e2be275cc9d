package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.choreogate.checker.lts.Graph;
import org.jspecify.annotations.Nullable;

/**
 * What a component must do before it offers an action that it now blocks. A <em>cut</em> is a set of actions of which
 * at least one lies on every path of the component to a place that offers it. An empty cut means never.
 */
final class Enablers {
    /** Cuts are taken at this many distances from the place. */
    private static final int MOST_CUTS = 4;

    private final Tables tables;
    private final Graph edges;
    private final Long2ObjectMap<int[][]> known = new Long2ObjectOpenHashMap<>();

    /** By component, once it is needed. */
    private final @Nullable Future[] futures;

    /**
     * What a component can still offer.
     *
     * @param actions all that it offers anywhere, numbered from 0
     * @param offers for each of its states, by those numbers
     */
    private record Future(Int2IntMap actions, List<BitSet> offers) {}

    Enablers(Tables tables) {
        this.tables = tables;
        edges = tables.edges;
        futures = new Future[tables.size()];
    }

    /** At least one cut, nearest first, as nodes of {@link StubbornSets}. */
    int[][] cuts(int component, int place, int action) {
        long key = (long) place << 32 | action;
        int[][] cuts = known.get(key);
        if (cuts == null) {
            cuts = compute(component, place, action);
            known.put(key, cuts);
        }
        return cuts;
    }

    /** Grows a set of places that do not offer the action, layer by layer; the ways out of each set are a cut. */
    private int[][] compute(int component, int start, int action) {
        Future future = future(component);
        int number = future.actions().getOrDefault(action, future.actions().size());
        List<int[]> cuts = new ArrayList<>();
        IntSet inside = new IntOpenHashSet(2);
        IntSet layer = IntSet.of(start);
        while (cuts.size() < MOST_CUTS) {
            inside.addAll(layer);
            IntSet cut = new IntLinkedOpenHashSet(2);
            IntSet next = new IntLinkedOpenHashSet(2);
            boolean arrived = false;
            for (int place : layer) {
                for (int edge = edges.first(place); edge < edges.first(place + 1); edge++) {
                    int target = edges.target(edge);
                    if (target >= 0
                            && !inside.contains(target)
                            && future.offers()
                                    .get(target - tables.firstPlace[component])
                                    .get(number)) {
                        cut.add(edges.action(edge));
                        next.add(target);
                        arrived |= edges.find(target, action) >= 0;
                    }
                }
            }
            if (cut.size() > Conflicts.LONG_LIST && !cuts.isEmpty()) {
                break;
            }
            if (cut.size() > Math.max(Conflicts.LONG_LIST, (edges.first(start + 1) - edges.first(start)) / 2)) {
                return new int[][] {{tables.actions() + component}};
            }
            cuts.add(cut.toIntArray());
            if (arrived || next.isEmpty()) {
                break;
            }
            layer = next;
        }
        return cuts.toArray(new int[0][]);
    }

    private Future future(int component) {
        Future future = futures[component];
        if (future == null) {
            future = foresee(tables.firstPlace[component], tables.firstPlace[component + 1]);
            futures[component] = future;
        }
        return future;
    }

    /** The states of a strongly connected component share one set, made after those of the components below it. */
    private Future foresee(int from, int to) {
        int[] groups =
                StrongComponents.of(to - from, state -> edges.first(from + state), edge -> edges.target(edge) - from);
        int[] order = new int[groups.length];
        Arrays.setAll(order, state -> state);
        IntArrays.quickSortIndirect(order, groups);
        Int2IntMap actions = new Int2IntOpenHashMap(4);
        BitSet[] offers = new BitSet[groups.length];
        BitSet current = new BitSet();
        for (int index = 0; index < order.length; index++) {
            int state = order[index];
            if (index > 0 && groups[state] != groups[order[index - 1]]) {
                current = new BitSet();
            }
            offers[state] = current;
            for (int edge = edges.first(from + state); edge < edges.first(from + state + 1); edge++) {
                actions.putIfAbsent(edges.action(edge), actions.size());
                current.set(actions.get(edges.action(edge)));
                int target = edges.target(edge) - from;
                if (target >= 0 && groups[target] != groups[state]) {
                    current.or(offers[target]);
                }
            }
        }
        return new Future(actions, Arrays.asList(offers));
    }
}
