package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.choreogate.checker.lts.Lts;

/**
 * A depth-first search with strong stubborn sets, which keeps every deadlock. It takes all forced steps before it opens
 * a choice, and opens the newest choice first. So the outcomes of one branch's choice meet again before another branch
 * has moved, and concurrent branches add up instead of multiplying.
 *
 * <p>A terminal component is closed only when every action that is enabled at its root has happened in it. By Valmari's
 * theorem that also keeps every action that can happen, every error, and every terminal set with its recurring actions.
 * An error counts as a step that changes nothing.
 */
final class ReducedSearch extends StrongComponents {
    private final Findings findings;
    private final Tables tables;
    private final Meter meter;
    private final Cursor cursor;
    private final StubbornSets sets;
    private final Firing firing;
    private final StateTree states;
    private final ReducedGraph graph;

    /** By action, how many edges there were after its latest one; by state, how many before its first. */
    private final int[] firedAt;

    private int[] enteredAt = new int[16];
    private boolean closedTerminal;

    /** Searches on from the end of the trail. */
    ReducedSearch(Findings findings, Meter meter, Trail start) {
        super(16);
        this.findings = findings;
        this.meter = meter;
        tables = findings.tables;
        cursor = new Cursor(tables, start.end(tables));
        sets = new StubbornSets(tables, cursor, meter);
        firing = new Firing(tables);
        states = new StateTree(tables, cursor);
        graph = new ReducedGraph(findings, states, start);
        firedAt = new int[tables.actions()];
        meter.addState();
        follow(0);
    }

    /** Goes on for about this much {@linkplain Meter#work() work}, reports, and says whether the search is over. */
    boolean advance(long work) {
        return advance(work, false);
    }

    /** Like {@link #advance(long)}, but over as soon as one terminal set is known. */
    boolean advanceToTerminalSet(long work) {
        return advance(work, true);
    }

    private boolean advance(long work, boolean oneWillDo) {
        long start = meter.work();
        try {
            while (!isFinished() && !(oneWillDo && closedTerminal)) {
                if (meter.work() - start > work) {
                    return false;
                }
                step();
            }
            return true;
        } finally {
            graph.report();
        }
    }

    /** The actions that have happened so far. */
    BitSet fired() {
        BitSet fired = new BitSet();
        for (int action = 0; action < firedAt.length; action++) {
            fired.set(action, firedAt[action] > 0);
        }
        return fired;
    }

    @Override
    void expand(int state) {
        states.load(state);
        enteredAt = IntArrays.grow(enteredAt, state + 1);
        enteredAt[state] = graph.edges();
        if (cursor.newest() == Cursor.NONE) {
            graph.markDead(state);
        } else {
            fire(state, choose(cursor.newest(), action -> true));
        }
    }

    /** Undoing one step at a time gives the enabled actions back in the order in which they were taken. */
    @Override
    void retreat(int state) {
        states.load(state);
    }

    /** No edge leaves the component, so all that happened since its root was entered happened in it. */
    @Override
    void extend(int root) {
        if (findings.goal.isDeadlocksOnly()) {
            return;
        }
        states.load(root);
        IntPredicate isIgnored = action -> firedAt[action] <= enteredAt[root];
        int ignored = cursor.newest();
        while (ignored != Cursor.NONE && !isIgnored.test(ignored)) {
            ignored = cursor.older(ignored);
        }
        if (ignored != Cursor.NONE) {
            // What only goes round in circles is put last, so that it is not repeated after every step of the rest.
            while (cursor.newest() != ignored) {
                cursor.demote(cursor.newest());
            }
            fire(root, choose(ignored, isIgnored));
        }
    }

    /** A set with one step in it if there is one near any fresh action, and otherwise the set near the seed. */
    private IntArrayList choose(int seed, IntPredicate wanted) {
        for (int fresh = cursor.fresh(); fresh != Cursor.NONE; fresh = cursor.fresh()) {
            if (wanted.test(fresh)) {
                IntArrayList set = sets.near(fresh, wanted);
                for (int index = 0; index < set.size(); index++) {
                    cursor.park(set.getInt(index));
                }
                if (set.size() == 1 && !branches(set.getInt(0))) {
                    return set;
                }
            }
            cursor.park(fresh);
        }
        return sets.near(seed, wanted);
    }

    private boolean branches(int action) {
        firing.start(action, cursor.places);
        firing.next();
        return firing.next();
    }

    private void fire(int state, IntArrayList actions) {
        for (int index = 0; index < actions.size(); index++) {
            int action = actions.getInt(index);
            firing.start(action, cursor.places);
            if (firing.errs()) {
                addEdge(state, action, Lts.ERROR);
                follow(state);
            }
            while (firing.next()) {
                int known = states.size();
                int target = states.add(tables.participants[action], firing.targets);
                if (target == known) {
                    meter.addState();
                }
                addEdge(state, action, target);
                follow(target);
            }
        }
    }

    private void addEdge(int state, int action, int target) {
        graph.add(state, action, target);
        firedAt[action] = graph.edges();
        meter.addTransitions(1);
    }

    @Override
    void close(IntList members, boolean terminal) {
        if (terminal && !findings.goal.progress().isEmpty()) {
            closedTerminal = true;
            graph.markTerminal(members, enteredAt[members.getInt(0)]);
        }
    }
}
