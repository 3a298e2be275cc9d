package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.choreogate.checker.lts.Lts;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run of the merged parts into a run of the network. It undoes the merges, latest first. Each time, a step
 * between two blocks becomes the step itself, with the fewest hidden steps before and after it.
 */
final class Expansion {
    /** A step of the whole run, in a list that runs backwards. */
    private static final class Link {
        /** Negative while the step is private to one part. */
        int action;

        /** Whether it only has to be enabled, as the last step of an error or a watched action has. */
        boolean isProbe;

        @Nullable
        Link previous;

        final IntArrayList places = new IntArrayList(2);

        Link(int action) {
            this.action = action;
        }
    }

    /** One part's share in a step. */
    private record Share(Link link, int target) {}

    private record Way(int source, PairProduct.Move move, int target) {
        boolean isSilent() {
            return move.label() == Lts.TAU;
        }
    }

    private final Tables tables;
    private final Parts parts;
    private final Meter meter;
    private final Link end = new Link(0);
    private final List<List<Share>> shares = new ArrayList<>();

    Expansion(Tables tables, Parts parts, Meter meter) {
        this.tables = tables;
        this.parts = parts;
        this.meter = meter;
        parts.all.forEach(part -> shares.add(new ArrayList<>()));
    }

    /** Appends a step: an action or a private label, and where each part that takes it goes. */
    void add(int action, List<Part> movers, IntList targets, boolean isProbe) {
        Link link = insertBefore(end, action);
        link.isProbe = isProbe;
        for (int index = 0; index < movers.size(); index++) {
            shares.get(movers.get(index).number).add(new Share(link, targets.getInt(index)));
        }
    }

    /**
     * The run of the network. A probe ends it, and only its action has a meaning.
     *
     * @param settle whether each part goes on until it has no silent step left, as it must for a deadlock
     */
    Trail expand(boolean settle) {
        for (int number = parts.all.size() - 1; number >= 0; number--) {
            Part part = parts.all.get(number);
            if (part.origin != null) {
                undo(part, part.origin, settle);
            }
        }
        for (int component = 0; component < tables.size(); component++) {
            for (Share share : shares.get(component)) {
                Link link = share.link();
                link.action = link.action < 0 ? tables.privateAction(component, link.action) : link.action;
                link.places.add(tables.firstPlace[component] + share.target());
            }
        }
        List<Trail.Step> steps = new ArrayList<>();
        for (Link link = end.previous; link != null; link = link.previous) {
            if (link.isProbe) {
                steps.clear();
            }
            steps.add(new Trail.Step(link.action, link.places));
        }
        Collections.reverse(steps);
        return new Trail(steps);
    }

    private void undo(Part part, Part.Origin origin, boolean settle) {
        PairProduct product = origin.merge().product();
        List<Share> own = shares.set(part.number, List.of());
        int state = 0;
        for (int index = 0; index < own.size(); index++) {
            Link next = index + 1 < own.size() ? own.get(index + 1).link() : end;
            state = retrace(origin, state, own.get(index), next);
        }
        if (settle) {
            IntPredicate isStable = source -> ways(product, source).stream().noneMatch(Way::isSilent);
            for (Way way : silentPath(origin.merge(), state, isStable)) {
                take(origin, way, insertBefore(end, Lts.TAU));
            }
        }
    }

    /** Takes silent steps, the shared step, and silent steps again into its target block. Returns where they end. */
    private int retrace(Part.Origin origin, int start, Share share, Link next) {
        PairProduct product = origin.merge().product();
        Link link = share.link();
        int label = link.action < 0
                ? link.action
                : origin.plan().fate(origin.plan().actions.indexOf(link.action));
        IntPredicate isThere = state -> origin.merge().blocks().getInt(state) == share.target();
        IntSet hopeless = new IntOpenHashSet();
        List<Way> after = new ArrayList<>();
        List<Way> path = silentPath(origin.merge(), start, source -> {
            for (Way way : ways(product, source)) {
                if (way.move().label() == label
                        && (link.isProbe
                                ? share.target() != Lts.ERROR || way.move().error() == Lts.ERROR
                                : way.target() >= 0
                                        && findSilentPath(origin.merge(), way.target(), isThere, hopeless, after))) {
                    after.add(0, way);
                    return true;
                }
            }
            return false;
        });
        for (Way way : path) {
            take(origin, way, insertBefore(link, Lts.TAU));
        }
        for (int index = 0; index < after.size(); index++) {
            take(origin, after.get(index), index == 0 ? link : insertBefore(next, Lts.TAU));
        }
        return after.get(after.size() - 1).target();
    }

    private List<Way> silentPath(Shapes.Merge merge, int start, IntPredicate isGoal) {
        List<Way> path = new ArrayList<>();
        if (!findSilentPath(merge, start, isGoal, new IntOpenHashSet(), path)) {
            throw new IllegalStateException("A state cannot do what its block does");
        }
        return path;
    }

    /** Fills in a shortest silent path to a goal, if there is one that avoids the states seen before. */
    private boolean findSilentPath(Shapes.Merge merge, int start, IntPredicate isGoal, IntSet seen, List<Way> path) {
        Map<Integer, Way> arrivals = new HashMap<>();
        Deque<Integer> queue = new ArrayDeque<>(seen.add(start) ? List.of(start) : List.of());
        while (!queue.isEmpty()) {
            int state = queue.remove();
            if (isGoal.test(state)) {
                for (Way way = arrivals.get(state); way != null; way = arrivals.get(way.source())) {
                    path.add(way);
                }
                Collections.reverse(path);
                return true;
            }
            for (Way way : ways(merge.product(), state)) {
                if (way.isSilent() && mayPass(merge, way) && seen.add(way.target())) {
                    arrivals.put(way.target(), way);
                    queue.add(way.target());
                }
            }
        }
        return false;
    }

    /** A run that is to keep its choices leaves a block only where the merged run does. */
    private boolean mayPass(Shapes.Merge merge, Way way) {
        return !parts.keepsChoices
                || merge.blocks().getInt(way.source()) == merge.blocks().getInt(way.target());
    }

    private List<Way> ways(PairProduct product, int source) {
        List<Way> ways = new ArrayList<>();
        for (PairProduct.Move move : product.moves(source)) {
            ways.add(new Way(source, move, product.target(source, move)));
        }
        meter.addWork(ways.size());
        return ways;
    }

    /** Hands the step down to the two sides. Its action may change to one that the other parts treat alike. */
    private void take(Part.Origin origin, Way way, Link link) {
        PairProduct.Move move = way.move();
        link.action = move.origin() < 0 ? move.origin() : origin.plan().action(move.origin(), link.action);
        if (move.left() != PairProduct.STAYS) {
            shares.get(origin.plan().left.number).add(new Share(link, move.left()));
        }
        if (move.right() != PairProduct.STAYS) {
            shares.get(origin.plan().right.number).add(new Share(link, move.right()));
        }
    }

    private static Link insertBefore(Link next, int action) {
        Link link = new Link(action);
        link.previous = next.previous;
        next.previous = link;
        return link;
    }
}
