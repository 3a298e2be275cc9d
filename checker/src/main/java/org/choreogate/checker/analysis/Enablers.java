package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.choreogate.checker.lts.Graph;
import org.jspecify.annotations.Nullable;

/**
 * What a component must do before it offers an action that it now blocks. A <em>cut</em> is a set of actions of which
 * at least one lies on every path of the component to a place that offers it. An empty cut means never.
 */
final class Enablers {
    private static final int MOST_CUTS = 4;
    private static final int MOST_PLACES = 256;

    private final Tables tables;
    private final Graph edges;
    private final Meter meter;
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

    Enablers(Tables tables, Meter meter) {
        this.meter = meter;
        this.tables = tables;
        edges = tables.edges;
        futures = new Future[tables.size()];
    }

    /** As nodes of {@link StubbornSets}: the first steps towards the action, and then the cuts that were learnt. */
    int[][] cuts(int component, int place, int action) {
        long key = (long) place << 32 | action;
        int[][] cuts = known.get(key);
        if (cuts == null) {
            int[] first = Objects.requireNonNull(cut(component, place, action, any -> true));
            boolean isMost =
                    first.length > Math.max(Conflicts.LONG_LIST, (edges.first(place + 1) - edges.first(place)) / 2);
            cuts = new int[][] {isMost ? new int[] {tables.actions() + component} : first};
            known.put(key, cuts);
        }
        return cuts;
    }

    /** Looks for a cut of only such actions as the test accepts. If there is one, it is among the cuts from now on. */
    int @Nullable [] learn(int component, int place, int action, IntPredicate accepts) {
        int[] cut = cut(component, place, action, accepts);
        if (cut != null) {
            int[][] cuts = cuts(component, place, action);
            cuts = Arrays.copyOf(cuts, Math.min(cuts.length + 1, MOST_CUTS));
            cuts[cuts.length - 1] = cut;
            known.put((long) place << 32 | action, cuts);
        }
        return cut;
    }

    /** Follows every path towards the action up to its first accepted action. Null if some path has none. */
    private int @Nullable [] cut(int component, int start, int action, IntPredicate accepts) {
        Future future = future(component);
        int number = future.actions().getOrDefault(action, future.actions().size());
        IntSet cut = new IntLinkedOpenHashSet(2);
        IntSet seen = new IntOpenHashSet(2);
        seen.add(start);
        for (IntArrayList pending = IntArrayList.of(start); !pending.isEmpty(); ) {
            int place = pending.popInt();
            if (edges.find(place, action) >= 0 || seen.size() > MOST_PLACES) {
                return null;
            }
            meter.addWork(edges.first(place + 1) - edges.first(place));
            for (int edge = edges.first(place); edge < edges.first(place + 1); edge++) {
                int target = edges.target(edge);
                if (target < 0
                        || seen.contains(target)
                        || !future.offers()
                                .get(target - tables.firstPlace[component])
                                .get(number)) {
                    continue;
                }
                if (accepts.test(edges.action(edge))) {
                    cut.add(edges.action(edge));
                } else {
                    seen.add(target);
                    pending.add(target);
                }
            }
        }
        return cut.toIntArray();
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
