package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * A network whose parts are merged two at a time. A merge hides the actions that no other part has, and gives one label
 * to actions that no other part can tell apart. That is what lets a hundred branches that can each raise a fault to the
 * same parent fold into the shape of one.
 */
final class Parts {
    /** A merge that is not made yet. */
    record Plan(Part left, Part right, Recipe recipe, IntList slots) {}

    /** Every part that was ever made, by number. */
    final List<Part> all = new ArrayList<>();

    /** The actions that some parts still have, but that must not happen. */
    final BitSet dropped = new BitSet();

    /** Merging a part with this one just hides and minimises it. */
    final Part nothing;

    private final Findings findings;
    private final IntSet progress;
    private final Meter meter;

    /** For each action the parts that have it, newest first, with the class of its label in each. */
    private final List<Object2IntLinkedOpenHashMap<Part>> holders = new ArrayList<>();

    /** For each action, a sum of hashes over its holders and their classes. */
    private final long[] views;

    Parts(Findings findings, IntSet progress, Shapes shapes, Meter meter) {
        this.findings = findings;
        this.progress = progress;
        this.meter = meter;
        Tables tables = findings.tables;
        views = new long[tables.shared];
        for (int action = 0; action < tables.shared; action++) {
            holders.add(new Object2IntLinkedOpenHashMap<>(tables.participants[action].length));
        }
        for (int component = 0; component < tables.size(); component++) {
            add(new Part(
                    component,
                    shapes.of(component, findings),
                    tables.components.get(component).alphabet(), null));
        }
        nothing = add(new Part(tables.size(), shapes.nothing(), IntList.of(), null));
        nothing.merged = true;
    }

    List<Part> unmerged() {
        return all.stream().filter(part -> !part.merged).toList();
    }

    /** The unmerged parts that have the action, newest first. */
    Set<Part> holders(int action) {
        return holders.get(action).keySet();
    }

    Plan plan(Part left, Part right) {
        IntArrayList slots = new IntArrayList(left.actions);
        Int2IntMap leftSlots = new Int2IntOpenHashMap(slots.size());
        for (int slot = 0; slot < slots.size(); slot++) {
            leftSlots.put(slots.getInt(slot), slot);
        }
        IntArrayList rightSlots = new IntArrayList(right.actions.size());
        for (int label = 0; label < right.actions.size(); label++) {
            rightSlots.add(leftSlots.getOrDefault(right.actions.getInt(label), slots.size()));
            if (rightSlots.getInt(label) == slots.size()) {
                slots.add(right.actions.getInt(label));
            }
        }
        meter.addWork(slots.size());
        return new Plan(left, right, new Recipe(left.shape, right.shape, rightSlots, fates(slots, left, right)), slots);
    }

    private IntList fates(IntList slots, Part left, Part right) {
        IntArrayList fates = new IntArrayList(slots.size());
        Long2IntMap slotsByView = new Long2IntOpenHashMap(slots.size());
        int labels = 0;
        for (int slot = 0; slot < slots.size(); slot++) {
            int action = slots.getInt(slot);
            if (dropped.get(action) || outsiders(action, left, right) == 0) {
                fates.add(dropped.get(action) ? Recipe.DROPPED : meaning(action));
                continue;
            }
            long view = views[action] - view(action, left) - view(action, right) + meaning(action);
            int twin = slotsByView.getOrDefault(view, slot);
            if (twin != slot && lookAlike(action, slots.getInt(twin), left, right)) {
                fates.add(fates.getInt(twin));
            } else {
                slotsByView.put(view, slot);
                fates.add(labels++);
            }
        }
        return fates;
    }

    private int meaning(int action) {
        return Recipe.hidden(findings.wantsOccurrence(action), progress.contains(action));
    }

    private int outsiders(int action, Part left, Part right) {
        Set<Part> parts = holders(action);
        return parts.size() - (parts.contains(left) ? 1 : 0) - (parts.contains(right) ? 1 : 0);
    }

    private long view(int action, Part part) {
        Object2IntMap<Part> classes = holders.get(action);
        return classes.containsKey(part) ? HashCommon.murmurHash3((part.number + 1L) << 32 | classes.getInt(part)) : 0;
    }

    /** Whether the question, and every part but these two, treat the two actions alike. */
    private boolean lookAlike(int one, int other, Part left, Part right) {
        if (meaning(one) != meaning(other) || outsiders(one, left, right) != outsiders(other, left, right)) {
            return false;
        }
        for (Part part : holders(one)) {
            if (part != left
                    && part != right
                    && holders.get(one).getInt(part) != holders.get(other).getOrDefault(part, Shape.NEVER)) {
                return false;
            }
        }
        return true;
    }

    Part merge(Plan plan, Shapes.Merge merge) {
        remove(plan.left());
        remove(plan.right());
        IntArrayList actions = new IntArrayList();
        for (int slot = 0; slot < plan.slots().size(); slot++) {
            int fate = plan.recipe().fates().getInt(slot);
            if (fate == actions.size()) {
                actions.add(plan.slots().getInt(slot));
            } else if (fate >= 0) {
                drop(plan.slots().getInt(slot));
            }
        }
        Part.Origin origin = new Part.Origin(plan.left(), plan.right(), plan.recipe(), plan.slots(), merge);
        return add(new Part(all.size(), merge.result(), actions, origin));
    }

    private Part add(Part part) {
        all.add(part);
        for (int label = 0; label < part.actions.size(); label++) {
            int action = part.actions.getInt(label);
            if (part.shape.classOf(label) == Shape.NEVER) {
                drop(action);
            } else if (!dropped.get(action)) {
                holders.get(action).putAndMoveToFirst(part, part.shape.classOf(label));
                views[action] += view(action, part);
            }
        }
        return part;
    }

    private void remove(Part part) {
        part.merged = true;
        for (int label = 0; label < part.actions.size(); label++) {
            int action = part.actions.getInt(label);
            views[action] -= view(action, part);
            holders.get(action).removeInt(part);
        }
    }

    private void drop(int action) {
        dropped.set(action);
        holders.get(action).clear();
    }
}
