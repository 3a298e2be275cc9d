package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Shortens a run whose hidden steps were chosen without knowing their cost. It leaves out ever smaller stretches, skips
 * the later steps that can then no longer happen, and keeps the result if it still ends where it must.
 */
final class Shortening {
    /** The effort is that of this many replays, and some more for short runs. */
    private static final int REPLAYS = 48;

    private static final int BASE_EFFORT = 100_000;

    private final Tables tables;
    private final Firing firing;
    private long effort;

    private Shortening(Tables tables) {
        this.tables = tables;
        firing = new Firing(tables);
    }

    /** A run, no longer than the trail, that leaves these components where the trail does. */
    static Trail of(Trail trail, int[] components, Tables tables) {
        return new Shortening(tables).shorten(trail, components);
    }

    private Trail shorten(Trail trail, int[] components) {
        int[] goal = tables.initial();
        List<Trail.Step> best = replay(trail.steps(), 0, 0, goal);
        long most = BASE_EFFORT + REPLAYS * effort;
        for (int length = Integer.highestOneBit(best.size()); length > 0; length /= 2) {
            for (int end = best.size(); end > 0 && effort < most; end -= length) {
                int[] places = tables.initial();
                List<Trail.Step> shorter = replay(best, end - length, end, places);
                if (Arrays.stream(components).allMatch(component -> places[component] == goal[component])) {
                    best = shorter;
                }
            }
        }
        return new Trail(best);
    }

    /** Returns the steps that were taken, and moves the places along. */
    private List<Trail.Step> replay(List<Trail.Step> steps, int skipFrom, int skipTo, int[] places) {
        List<Trail.Step> taken = new ArrayList<>();
        effort += places.length / 16;
        for (int number = 0; number < steps.size(); number++) {
            Trail.Step step = steps.get(number);
            int[] participants = tables.participants[step.action()];
            effort += participants.length;
            if ((number < skipFrom || number >= skipTo) && firing.start(step.action(), places) && firing.next()) {
                IntList targets = new IntArrayList(participants.length);
                for (int index = 0; index < participants.length; index++) {
                    int before = step.places().getInt(index);
                    int place = places[participants[index]];
                    places[participants[index]] =
                            tables.leads(place, step.action(), before) ? before : firing.targets[index];
                    targets.add(places[participants[index]]);
                }
                taken.add(new Trail.Step(step.action(), targets));
            }
        }
        return taken;
    }
}
