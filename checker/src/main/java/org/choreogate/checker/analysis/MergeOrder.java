package org.choreogate.checker.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Decides which parts to merge. It works in levels of doubling size, and at each level makes only the merges whose
 * minimised result fits. So small clusters collapse before a hub that all of them talk to is touched, and a merge that
 * would blow up waits until nothing better is left.
 */
final class MergeOrder {
    private static final int FIRST_LEVEL = 32;

    /** A product may be this many times larger than the level before it is minimised. */
    private static final int HEADROOM = 8;

    private static final int PARTNERS_OF_AN_ACTION = 4;
    private static final int PARTNERS_TRIED = 4;

    /** A part is a hub if it has this many actions for each label. */
    private static final int HUB = 3;

    private final Parts parts;
    private final Shapes shapes;
    private final Meter meter;
    private final BiPredicate<Part, Part> mayMerge;

    private record Choice(Plan plan, Shapes.Merge merge) {
        int growth() {
            return merge.result().shape().size() - plan.left.shape.size() - plan.right.shape.size();
        }
    }

    MergeOrder(Parts parts, Shapes shapes, Meter meter) {
        this(parts, shapes, meter, (left, right) -> true);
    }

    MergeOrder(Parts parts, Shapes shapes, Meter meter, BiPredicate<Part, Part> mayMerge) {
        this.mayMerge = mayMerge;
        this.parts = parts;
        this.shapes = shapes;
        this.meter = meter;
    }

    /** Merges until one part is left, or about this much work is done. */
    void run(long work) {
        run(work, work / HEADROOM);
    }

    void run(long work, long highestLevel) {
        for (Part component : parts.unmerged()) {
            Plan plan = parts.plan(component, parts.nothing);
            if (plan.width() < component.actions.size()) {
                parts.merge(plan, shapes.merge(plan.recipe, Long.MAX_VALUE).orElseThrow());
            }
        }
        long end = meter.work() + work;
        for (long level = FIRST_LEVEL; level <= highestLevel && parts.unmerged().size() > 1; level *= 2) {
            Deque<Part> pending = new ArrayDeque<>(parts.unmerged());
            while (!pending.isEmpty()) {
                if (meter.work() > end) {
                    return;
                }
                Part part = pending.pop();
                if (!part.merged && part.size() <= level) {
                    choose(part, level).ifPresent(choice -> pending.push(parts.merge(choice.plan(), choice.merge())));
                }
            }
        }
    }

    private Optional<Choice> choose(Part part, long level) {
        Map<Part, Double> closeness = closeness(part);
        List<Part> partners = new ArrayList<>(closeness.keySet());
        partners.sort(Comparator.comparing(closeness::get).reversed());
        double closest = partners.isEmpty() ? 0 : closeness.getOrDefault(partners.get(0), 0.0);
        if (isHub(part)) {
            // Hubs that serve the same spokes restrict them together, and apart they let them do too much.
            partners.sort(Comparator.comparing(partner -> !isHub(partner)));
        }
        partners.removeIf(partner -> partner.size() > level || !mayMerge.test(part, partner));
        Choice best = null;
        for (Part partner : partners.subList(0, Math.min(partners.size(), PARTNERS_TRIED))) {
            boolean close = closeness.getOrDefault(partner, 0.0) >= closest / 2 || (isHub(part) && isHub(partner));
            Optional<Choice> choice = attempt(part, partner, close, level);
            if (choice.isPresent() && (best == null || choice.get().growth() < best.growth())) {
                best = choice.get();
                if (best.growth() <= 0) {
                    break;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Whether a hub would take in a piece of a cluster, which has yet to collapse. */
    private boolean isPremature(Part hub, Part piece) {
        if (!isHub(hub) || isHub(piece)) {
            return false;
        }
        for (int index = 0; index < piece.actions.size(); index++) {
            Set<Part> holders = parts.holders(piece.actions.getInt(index));
            if (holders.size() <= PARTNERS_OF_AN_ACTION
                    && holders.stream().anyMatch(other -> other != piece && !isHub(other))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isHub(Part part) {
        return part.actions.size() > HUB * part.shape.labels;
    }

    /** Parts that are not close, as when they share only broadcasts, are merged only if their interfaces coincide. */
    private Optional<Choice> attempt(Part part, Part partner, boolean close, long level) {
        Plan plan = parts.plan(part, partner);
        if (!close && plan.width() > Math.max(part.actions.size(), partner.actions.size())) {
            return Optional.empty();
        }
        long most = close ? level : Math.min(level, 2L * (part.size() + partner.size()));
        long fitting = isPremature(part, partner) || isPremature(partner, part) ? most / HEADROOM : most;
        return shapes.merge(plan.recipe, fitting * HEADROOM)
                .filter(merge -> merge.result().shape().size() <= fitting)
                .map(merge -> new Choice(plan, merge));
    }

    /** A shared action counts for less the more parts share it. */
    private Map<Part, Double> closeness(Part part) {
        Map<Part, Double> closeness = new LinkedHashMap<>();
        for (int index = 0; index < part.actions.size(); index++) {
            Set<Part> holders = parts.holders(part.actions.getInt(index));
            Iterator<Part> others = holders.iterator();
            for (int count = 0; count <= PARTNERS_OF_AN_ACTION && others.hasNext(); count++) {
                Part other = others.next();
                if (other != part) {
                    closeness.merge(other, 1.0 / (holders.size() - 1), Double::sum);
                }
            }
        }
        meter.addLightWork(2 * part.actions.size());
        return closeness;
    }
}
