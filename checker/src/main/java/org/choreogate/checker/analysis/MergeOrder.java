package org.choreogate.checker.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides which parts to merge. It works in levels of doubling size, and at each level makes only the merges whose
 * minimised result fits. So small clusters collapse before a part that all of them talk to is touched, and a merge that
 * would blow up waits until nothing better is left.
 */
final class MergeOrder {
    private static final int FIRST_LEVEL = 32;

    /** A product may be this many times larger than the level before it is minimised. */
    private static final int HEADROOM = 8;

    private static final int PARTNERS_OF_AN_ACTION = 4;
    private static final int PARTNERS_TRIED = 4;

    private final Parts parts;
    private final Shapes shapes;
    private final Meter meter;

    private record Choice(Parts.Plan plan, Shapes.Merge merge) {
        int growth() {
            return merge.result().size()
                    - plan.left().shape.size()
                    - plan.right().shape.size();
        }
    }

    MergeOrder(Parts parts, Shapes shapes, Meter meter) {
        this.parts = parts;
        this.shapes = shapes;
        this.meter = meter;
    }

    /** Merges until one part is left, or about this much work is done. */
    void run(long work) {
        for (Part component : parts.unmerged()) {
            Parts.Plan plan = parts.plan(component, parts.nothing);
            if (plan.recipe().labels() < component.actions.size()) {
                parts.merge(plan, shapes.merge(plan.recipe(), Long.MAX_VALUE).orElseThrow());
            }
        }
        long end = meter.work() + work;
        for (long level = FIRST_LEVEL;
                level * HEADROOM <= work && parts.unmerged().size() > 1;
                level *= 2) {
            Deque<Part> pending = new ArrayDeque<>(parts.unmerged());
            while (!pending.isEmpty()) {
                if (meter.work() > end) {
                    return;
                }
                Part part = pending.pop();
                if (!part.merged && part.shape.size() <= level) {
                    choose(part, level).ifPresent(choice -> pending.push(parts.merge(choice.plan(), choice.merge())));
                }
            }
        }
    }

    private Optional<Choice> choose(Part part, long level) {
        List<Map.Entry<Part, Double>> partners = partners(part);
        Choice best = null;
        int tried = 0;
        for (Map.Entry<Part, Double> entry : partners) {
            Part partner = entry.getKey();
            if (tried == PARTNERS_TRIED || (best != null && best.growth() <= 0)) {
                break;
            }
            if (partner.shape.size() > level) {
                continue;
            }
            tried++;
            Parts.Plan plan = parts.plan(part, partner);
            long most = level;
            if (entry.getValue() < partners.get(0).getValue() / 2) {
                // Parts that only share broadcasts are merged if they are twins, whose interfaces coincide.
                if (plan.recipe().labels() > Math.max(part.actions.size(), partner.actions.size())) {
                    continue;
                }
                most = Math.min(level, 2L * (part.shape.size() + partner.shape.size()));
            }
            Optional<Shapes.Merge> merge = shapes.merge(plan.recipe(), most * HEADROOM);
            if (merge.isPresent() && merge.get().result().size() <= most) {
                Choice choice = new Choice(plan, merge.get());
                best = best == null || choice.growth() < best.growth() ? choice : best;
            }
        }
        return Optional.ofNullable(best);
    }

    /** The neighbours, closest first. A shared action counts for less the more parts share it. */
    private List<Map.Entry<Part, Double>> partners(Part part) {
        Map<Part, Double> closeness = new LinkedHashMap<>();
        for (int label = 0; label < part.actions.size(); label++) {
            Set<Part> holders = parts.holders(part.actions.getInt(label));
            Iterator<Part> others = holders.iterator();
            for (int count = 0; count <= PARTNERS_OF_AN_ACTION && others.hasNext(); count++) {
                Part other = others.next();
                if (other != part) {
                    closeness.merge(other, 1.0 / (holders.size() - 1), Double::sum);
                }
            }
        }
        meter.addWork(part.actions.size());
        List<Map.Entry<Part, Double>> partners = new ArrayList<>(closeness.entrySet());
        partners.sort(Map.Entry.<Part, Double>comparingByValue().reversed());
        return partners;
    }
}
