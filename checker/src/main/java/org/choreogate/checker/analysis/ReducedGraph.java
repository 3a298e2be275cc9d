package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.choreogate.checker.lts.Lts;

/** The edges that a {@link ReducedSearch} took. Witnesses come from a breadth-first pass, so their trails are short. */
final class ReducedGraph {
    private static final int NONE = -1;

    private final Findings findings;
    private final Tables tables;
    private final StateTree states;
    private final Trail start;
    private final IntArrayList actions = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();

    /** The edges of a state are chained from its latest to its first, and numbered from one. */
    private final IntArrayList earlier = new IntArrayList();

    private int[] latest = new int[16];
    private final BitSet dead = new BitSet();

    /** For each state of a starving terminal set, its recurring actions: one list for each set. */
    private final Int2ObjectMap<IntList> starving = new Int2ObjectOpenHashMap<>();

    private final Set<IntList> reportedSets = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Whether anything was added since the last report that may be worth a witness. */
    private boolean news;

    ReducedGraph(Findings findings, StateTree states, Trail start) {
        this.findings = findings;
        this.tables = findings.tables;
        this.states = states;
        this.start = start;
    }

    int edges() {
        return earlier.size();
    }

    void add(int state, int action, int target) {
        latest = IntArrays.grow(latest, state + 1);
        actions.add(action);
        targets.add(target);
        earlier.add(latest[state]);
        latest[state] = edges();
        news = news || findings.wantsOccurrence(action) || (target < 0 && findings.goal.errors());
    }

    void markDead(int state) {
        dead.set(state);
        news |= findings.wantsDeadlock();
    }

    /** The members are a terminal set, and the edges from this one on are theirs. */
    void markTerminal(IntList members, int firstEdge) {
        IntList own = actions.subList(firstEdge, edges());
        if (own.isEmpty() || targets.subList(firstEdge, edges()).contains(Lts.ERROR)) {
            return;
        }
        IntList recurring = new IntArrayList(new IntOpenHashSet(own));
        recurring.sort(null);
        if (findings.starves(recurring)) {
            for (int member : members) {
                starving.put(member, recurring);
            }
            news = true;
        }
    }

    /** Offers the findings all that the graph shows, nearest first. */
    void report() {
        if (!news) {
            return;
        }
        news = false;
        int[] parents = new int[states.size()];
        int[] ways = new int[parents.length];
        Arrays.fill(parents, 1, parents.length, NONE);
        int[] places = new int[tables.size()];
        IntArrayList queue = new IntArrayList(parents.length);
        queue.add(0);
        for (int index = 0; index < queue.size(); index++) {
            int state = queue.getInt(index);
            Supplier<Trail> trail = () -> trail(state, parents, ways);
            if (dead.get(state) && findings.wantsDeadlock()) {
                dead.clear(state);
                findings.dead(states.places(state, places), trail);
            }
            IntList recurring = starving.get(state);
            if (recurring != null && reportedSets.add(recurring)) {
                findings.terminal(recurring, states.places(state, places), trail);
            }
            for (int edge = state < latest.length ? latest[state] : 0; edge > 0; edge = earlier.getInt(edge - 1)) {
                int action = actions.getInt(edge - 1);
                int target = targets.getInt(edge - 1);
                if (target < 0 || findings.wantsOccurrence(action)) {
                    for (int component : tables.participants[action]) {
                        places[component] = states.place(state, component);
                    }
                    findings.enabled(action, places, trail);
                }
                if (target >= 0 && parents[target] == NONE) {
                    parents[target] = state;
                    ways[target] = action;
                    queue.add(target);
                }
            }
        }
    }

    private Trail trail(int end, int[] parents, int[] ways) {
        List<Trail.Step> steps = new ArrayList<>();
        for (int state = end; state != 0; state = parents[state]) {
            int[] places = tables.participants[ways[state]].clone();
            for (int index = 0; index < places.length; index++) {
                places[index] = states.place(state, places[index]);
            }
            steps.add(new Trail.Step(ways[state], IntArrayList.wrap(places)));
        }
        Collections.reverse(steps);
        steps.addAll(0, start.steps());
        return new Trail(steps);
    }
}
