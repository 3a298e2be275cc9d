package org.choreogate.gate.simulation.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.lts.Idler;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;

/**
 * Finds a few runs that pass every message transition. Guided walks find nearly all; the checker then searches for
 * each that is left, and so either shows a way to it or proves that there is none.
 */
public final class Planner {
    /** How many walks in a row may gain nothing. */
    private static final int TRIES = 4;

    private static final long MOST_STATES = 2_000_000;

    private final Stage stage;
    private final Coverage coverage;
    private final Walker walker;
    private final Set<Transition> open = new HashSet<>();
    private final List<Plan> plans = new ArrayList<>();

    /** @param isComplete false if no way was found from its last new transition to the end */
    public record Plan(Stage stage, List<Move> moves, boolean isComplete) {
        public Set<Transition> transitions() {
            return moves.stream().flatMap(move -> move.transition.stream()).collect(Collectors.toSet());
        }
    }

    private Planner(Stage stage, Coverage coverage) {
        this.stage = stage;
        this.coverage = coverage;
        coverage.addTransitionsOf(stage);
        stage.moves().stream()
                .flatMap(move -> move.transition.stream())
                .filter(coverage::lacks)
                .forEach(open::add);
        walker = new Walker(stage, open::contains);
    }

    /** @param unfinished gets a sentence for each search that reached a limit */
    public static List<Plan> plan(List<Stage> stages, Coverage coverage, Limits limits, Consumer<String> unfinished) {
        List<Plan> all = new ArrayList<>();
        for (Stage stage : stages) {
            Planner planner = new Planner(stage, coverage);
            planner.roam(true);
            if (planner.plans.isEmpty()) {
                planner.roam(false);
            }
            planner.search(limits, unfinished);
            all.addAll(planner.plans);
        }
        return withoutRedundant(all);
    }

    /** Runs without alarms come first, since a real service may take days to have one go off. */
    private void roam(boolean mustComplete) {
        for (boolean seeksTimers : new boolean[] {false, true}) {
            for (int misses = 0;
                    misses < TRIES && !open.isEmpty() && !Thread.currentThread().isInterrupted(); ) {
                Walker.Walk walk = walker.walk(List.of(), seeksTimers, misses, Walker.Duties.NONE);
                boolean isGood = !walk.gains().isEmpty() && (walk.isComplete() || !mustComplete);
                if (isGood) {
                    accept(walk);
                }
                misses = isGood ? 0 : misses + 1;
            }
        }
    }

    private void search(Limits limits, Consumer<String> unfinished) {
        if (open.isEmpty()) {
            return;
        }
        Set<String> watched = stage.moves().stream()
                .filter(move ->
                        move.transition.filter(open::contains).isPresent() || move.means(Meaning.Overflow.class))
                .map(move -> move.label)
                .collect(Collectors.toSet());
        Outcome outcome = stage.search(List.of(Idler.LTS), watched, limits.withStates(MOST_STATES));
        boolean overflows = false;
        for (Witness witness : outcome.witnesses()) {
            List<Move> prefix = stage.moves(witness.run().labels());
            Move last = prefix.get(prefix.size() - 1);
            overflows |= last.means(Meaning.Overflow.class);
            if (last.transition.filter(open::contains).isPresent()) {
                accept(complete(walker, prefix, () -> Walker.Duties.NONE));
            }
        }
        if (!outcome.isComplete() && !open.isEmpty()) {
            open.forEach(transition -> coverage.explain(transition, "the search for it reached a limit"));
            unfinished.accept("the search for the last transitions of " + stage.name() + " reached a limit");
        } else if (overflows) {
            open.stream()
                    .filter(transition -> !transition.isImplied())
                    .forEach(transition ->
                            coverage.explain(transition, "no run within the bounds of the model reaches it"));
        }
    }

    private static Walker.Walk complete(Walker walker, List<Move> start, Supplier<Walker.Duties> duties) {
        Walker.Walk walk = walker.walk(start, true, 0, duties.get());
        for (int noise = 1; noise < 2 * TRIES && !walk.isComplete(); noise++) {
            walk = walker.walk(start, true, noise, duties.get());
        }
        return walk;
    }

    /** A run that begins so, and goes on to its end or, if none is found, until its calls are answered. */
    public static List<Move> finish(Walker walker, List<Move> start, Supplier<Walker.Duties> duties) {
        Walker.Walk walk = complete(walker, start, duties);
        return walk.isComplete() ? walk.moves() : cut(walk.moves(), start.size());
    }

    private void accept(Walker.Walk walk) {
        Plan plan = new Plan(
                stage, walk.isComplete() ? walk.moves() : cut(walk.moves(), walk.lastGain()), walk.isComplete());
        plans.add(plan);
        plan.transitions().forEach(transition -> {
            open.remove(transition);
            coverage.cover(transition);
        });
    }

    /** A run without an end stops after the moves that it is for, once as many calls are answered as ever will be. */
    private static List<Move> cut(List<Move> moves, int needed) {
        int calls = 0;
        int fewest = Integer.MAX_VALUE;
        int length = 0;
        for (int i = 0; i < moves.size(); i++) {
            calls += moves.get(i).handled.map(Planner::opens).orElse(0);
            if (i + 1 >= needed && calls < fewest) {
                fewest = calls;
                length = i + 1;
            }
        }
        return moves.subList(0, length);
    }

    private static int opens(Detail.Handled step) {
        return switch (step.act()) {
            case SEND -> step.message().operation().hasReply() ? 1 : 0;
            case TAKE -> step.isOpen() && step.message().operation().hasReply() ? 1 : 0;
            case ANSWER -> -1;
            case GET_ANSWER -> step.isOpen() ? -1 : 0;
        };
    }

    /** The first are the plainest, so they are the last to go. */
    private static List<Plan> withoutRedundant(List<Plan> plans) {
        Map<Transition, Integer> times = new HashMap<>();
        plans.forEach(plan -> plan.transitions().forEach(transition -> times.merge(transition, 1, Integer::sum)));
        Deque<Plan> kept = new ArrayDeque<>();
        for (int i = plans.size() - 1; i >= 0; i--) {
            Set<Transition> own = plans.get(i).transitions();
            if (own.stream().allMatch(transition -> times.getOrDefault(transition, 0) > 1)) {
                own.forEach(transition -> times.merge(transition, -1, Integer::sum));
            } else {
                kept.addFirst(plans.get(i));
            }
        }
        return List.copyOf(kept);
    }
}
