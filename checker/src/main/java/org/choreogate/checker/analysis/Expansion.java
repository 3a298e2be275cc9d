package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.choreogate.checker.lts.Lts;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run of the merged parts into a run of the network. It undoes the merges, latest first. Each time, a step
 * between two blocks becomes a shortest path of hidden steps within the first block, and then the step itself.
 */
final class Expansion {
    /** A step of the whole run, in a list that runs backwards. */
    private static final class Link {
        /** Negative while the step is private to one part. */
        int action;

        @Nullable
        Link previous;

        final IntArrayList places = new IntArrayList(2);

        Link(int action) {
            this.action = action;
        }
    }

    /** One part's share in a step. */
    private record Share(Link link, int target) {}

    private record Way(int source, PairProduct.Move move) {}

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
    void add(int action, List<Part> movers, IntList targets) {
        Link link = insertBefore(end, action);
        for (int index = 0; index < movers.size(); index++) {
            shares.get(movers.get(index).number).add(new Share(link, targets.getInt(index)));
        }
    }

    /**
     * The run of the network. If the last step is an error or a {@link Shape#WANTED}, only its action has a meaning.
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
            steps.add(new Trail.Step(link.action, link.places));
        }
        Collections.reverse(steps);
        return new Trail(steps);
    }

    private void undo(Part part, Part.Origin origin, boolean settle) {
        PairProduct product = origin.merge().product();
        IntList blocks = origin.merge().blocks();
        int state = 0;
        for (Share share : shares.set(part.number, List.of())) {
            Link link = share.link();
            int label = link.action < 0 ? link.action : part.actions.indexOf(link.action);
            Predicate<Way> fits = way -> {
                if (way.move().label() != label) {
                    return false;
                }
                int target = product.target(way.source(), way.move());
                return share.target() == (target < 0 ? target : blocks.getInt(target));
            };
            state = walk(origin, state, link, source -> ways(product, source).stream()
                    .anyMatch(fits));
            Way way = ways(product, state).stream().filter(fits).findFirst().orElseThrow();
            state = take(origin, way, link);
        }
        if (settle) {
            walk(origin, state, end, source -> ways(product, source).stream()
                    .noneMatch(way -> way.move().label() == Lts.TAU));
        }
    }

    /** Inserts silent steps within the start's block up to the nearest state that will do, and returns that state. */
    private int walk(Part.Origin origin, int start, Link before, IntPredicate willDo) {
        PairProduct product = origin.merge().product();
        IntList blocks = origin.merge().blocks();
        Map<Integer, Way> arrivals = new HashMap<>();
        Deque<Integer> queue = new ArrayDeque<>();
        int state = start;
        for (; !willDo.test(state); state = queue.remove()) {
            for (Way way : ways(product, state)) {
                int target = way.move().label() == Lts.TAU ? product.target(state, way.move()) : start;
                if (target != start
                        && blocks.getInt(target) == blocks.getInt(start)
                        && arrivals.putIfAbsent(target, way) == null) {
                    queue.add(target);
                }
            }
        }
        Deque<Way> path = new ArrayDeque<>();
        for (Way way = arrivals.get(state); way != null; way = arrivals.get(way.source())) {
            path.push(way);
        }
        for (Way way : path) {
            take(origin, way, insertBefore(before, Lts.TAU));
        }
        return state;
    }

    private List<Way> ways(PairProduct product, int source) {
        List<Way> ways = new ArrayList<>();
        for (PairProduct.Move move : product.moves(source)) {
            ways.add(new Way(source, move));
        }
        meter.addWork(ways.size());
        return ways;
    }

    /** Hands the step down to the two sides. Its action may change to one that the other parts treat alike. */
    private int take(Part.Origin origin, Way way, Link link) {
        PairProduct.Move move = way.move();
        link.action = move.origin() < 0 ? move.origin() : origin.slots().getInt(move.origin());
        if (move.left() != PairProduct.STAYS) {
            shares.get(origin.left().number).add(new Share(link, move.left()));
        }
        if (move.right() != PairProduct.STAYS) {
            shares.get(origin.right().number).add(new Share(link, move.right()));
        }
        return origin.merge().product().target(way.source(), move);
    }

    private static Link insertBefore(Link next, int action) {
        Link link = new Link(action);
        link.previous = next.previous;
        next.previous = link;
        return link;
    }
}
