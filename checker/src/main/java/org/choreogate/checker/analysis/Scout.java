package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.choreogate.checker.lts.Graph;

/**
 * Heads straight for each watched action, in one run and without going back. It proves nothing where it fails. Each
 * action that it does reach spares the {@link CompositionalSearch} a pass.
 */
final class Scout {
    private static final int NONE = Cursor.NONE;

    /** The actions that may be considered for one step. */
    private static final int MOST_LOOKS = 128;

    /** A run that has taken one action this often is going round in circles. */
    private static final int MOST_REPEATS = 3;

    private final Findings findings;
    private final Tables tables;
    private final Meter meter;
    private final Cursor cursor;
    private final Firing firing;
    private final Long2ObjectMap<IntList> ways = new Long2ObjectOpenHashMap<>();

    /** The actions before this one have been tried. */
    private int goal;

    Scout(Findings findings, Meter meter) {
        this.findings = findings;
        this.meter = meter;
        tables = findings.tables;
        cursor = new Cursor(tables, tables.initial());
        firing = new Firing(tables);
    }

    /** Goes on until about this much work has been done in vain. */
    void advance(long work) {
        for (long wasted = 0; goal < tables.shared && wasted < work; goal++) {
            long start = meter.work();
            if (findings.wantsOccurrence(goal) && !reach()) {
                wasted += meter.work() - start;
            }
        }
    }

    private boolean reach() {
        List<Trail.Step> steps = new ArrayList<>();
        Int2IntMap taken = new Int2IntOpenHashMap();
        while (!cursor.isEnabled(goal)) {
            int action = towards(goal, new IntOpenHashSet());
            if (action == NONE || taken.mergeInt(action, 1, Integer::sum) > MOST_REPEATS) {
                break;
            }
            int[] participants = tables.participants[action];
            for (int index = 0; index < participants.length; index++) {
                cursor.move(participants[index], firing.targets[index]);
            }
            steps.add(new Trail.Step(action, new IntArrayList(firing.targets, 0, participants.length)));
            meter.addWork(participants.length);
        }
        boolean isReached = cursor.isEnabled(goal);
        if (isReached) {
            Trail causes = new Trail(steps).causesOf(goal, tables);
            Trail before = Shortening.of(causes, tables.participants[goal], tables);
            findings.enabled(goal, before.end(tables), () -> before);
        }
        for (Trail.Step step : steps) {
            for (int component : tables.participants[step.action()]) {
                cursor.move(component, tables.firstPlace[component]);
            }
        }
        return isReached;
    }

    /** An enabled action that brings this one nearer, with {@link #firing} at its first outcome, or {@link #NONE}. */
    private int towards(int action, IntSet seen) {
        if (seen.size() >= MOST_LOOKS || !seen.add(action)) {
            return NONE;
        }
        meter.addWork(1);
        if (cursor.isEnabled(action)) {
            firing.start(action, cursor.places);
            return firing.next() ? action : NONE;
        }
        IntArrayList blockers = new IntArrayList();
        cursor.addBlockers(action, MOST_LOOKS, blockers);
        meter.addLightWork(blockers.size());
        for (int component : blockers) {
            for (int first : ways(cursor.places[component], action)) {
                int step = towards(first, seen);
                if (step != NONE) {
                    return step;
                }
            }
        }
        return NONE;
    }

    /** The first steps from the place towards one that offers the action, by the length of their paths. */
    private IntList ways(int start, int action) {
        return ways.computeIfAbsent((long) start << 32 | action, key -> {
            Graph edges = tables.edges;
            IntList found = new IntArrayList();
            Int2IntMap firstSteps = new Int2IntOpenHashMap(new int[] {start}, new int[] {NONE});
            IntList queue = IntArrayList.of(start);
            for (int index = 0; index < queue.size(); index++) {
                int place = queue.getInt(index);
                if (edges.find(place, action) >= 0) {
                    found.add(firstSteps.get(place));
                    continue;
                }
                meter.addLightWork(4 * (edges.first(place + 1) - edges.first(place)));
                for (int edge = edges.first(place); edge < edges.first(place + 1); edge++) {
                    int target = edges.target(edge);
                    if (target >= 0 && !firstSteps.containsKey(target)) {
                        firstSteps.put(target, place == start ? edges.action(edge) : firstSteps.get(place));
                        queue.add(target);
                    }
                }
            }
            return found;
        });
    }
}
