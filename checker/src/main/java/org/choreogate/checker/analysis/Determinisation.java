package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.choreogate.checker.lts.Lts;

/** FSP's {@code deterministic}: the smallest system with the same traces and neither {@code tau} nor a choice. */
public final class Determinisation {
    private final Lts lts;
    private final boolean keepsStops;
    private final Meter meter;
    private final Lts.Builder result;
    private final List<IntList> subsets = new ArrayList<>();
    private final Map<IntList, Integer> numbers = new HashMap<>();

    private Determinisation(Lts lts, boolean keepsStops, Meter meter) {
        this.keepsStops = keepsStops;
        this.lts = lts;
        this.meter = meter;
        result = new Lts.Builder(lts.name());
        lts.alphabet().forEach(result::action);
    }

    /**
     * A trace that can lead to {@code ERROR} does so in the result, and one that can lead to an end is an end.
     *
     * @throws LimitReached if a limit stops it
     */
    public static Lts of(Lts lts, Limits limits) {
        return of(lts, false, limits);
    }

    /** The same, but a trace that can also lead to a stop is no end, so that an end hides no deadlock. */
    public static Lts keepingStops(Lts lts, Limits limits) {
        return of(lts, true, limits);
    }

    private static Lts of(Lts lts, boolean keepsStops, Limits limits) {
        return Minimisation.of(
                LimitReached.guard(() -> new Determinisation(lts, keepsStops, new Meter(limits)).build()), limits);
    }

    private Lts build() {
        if (number(IntList.of(0)) == Lts.ERROR) {
            result.addTransition(result.addState(""), Lts.TAU, Lts.ERROR);
        }
        for (int source = 0; source < subsets.size(); source++) {
            Map<Integer, IntList> targets = new TreeMap<>();
            boolean ends = false;
            boolean stops = false;
            for (int state : subsets.get(source)) {
                ends |= lts.isEnd(state);
                stops |= keepsStops && !lts.isEnd(state) && lts.first(state) == lts.first(state + 1);
                for (int edge = lts.graph().seek(state, 0); edge < lts.first(state + 1); edge++) {
                    targets.computeIfAbsent(lts.action(edge), action -> new IntArrayList())
                            .add(lts.target(edge));
                    meter.addWork(1);
                }
            }
            if (ends && !stops) {
                result.markEnd(source);
            }
            for (Map.Entry<Integer, IntList> entry : targets.entrySet()) {
                result.addTransition(source, entry.getKey(), number(entry.getValue()));
            }
        }
        return result.build();
    }

    private int number(IntList states) {
        IntList subset = Closure.of(lts.graph(), states);
        if (subset.getInt(0) == Lts.ERROR) {
            return Lts.ERROR;
        }
        return numbers.computeIfAbsent(subset, key -> {
            meter.addState();
            subsets.add(subset);
            return result.addState("");
        });
    }
}
