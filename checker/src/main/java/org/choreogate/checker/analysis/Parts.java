package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A network whose parts are merged two at a time. A merge hides the actions that no other part has, and keeps only one
 * of any actions that no other part can tell apart. So the result does not remember which of a hundred branches can
 * raise a fault to their parent, only that one can.
 */
final class Parts {
    /** Every part that was ever made, by number. */
    final List<Part> all = new ArrayList<>();

    /** The actions that some parts still list, but that cannot happen or that another stands for. */
    final BitSet dropped = new BitSet();

    /** Merging a part with this one just hides and minimises it. */
    final Part nothing;

    /** See {@link Shapes#keepsChoices}. */
    final boolean keepsChoices;

    private final Findings findings;
    private final IntSet progress;
    private final int[] seenAs;
    private final Meter meter;

    /** For each action the parts that have it, newest first, with its label in each. */
    private final List<Object2IntLinkedOpenHashMap<Part>> holders = new ArrayList<>();

    /** For each action, a sum of hashes over its holders and their labels. */
    private final long[] views;

    Parts(Findings findings, IntSet progress, Shapes shapes, Meter meter) {
        this(findings, progress, new int[findings.tables.shared], shapes, meter);
    }

    /** @param seenAs for each action that must stay visible, a positive number that it shares with its look-alikes */
    Parts(Findings findings, IntSet progress, int[] seenAs, Shapes shapes, Meter meter) {
        keepsChoices = shapes.keepsChoices;
        this.seenAs = seenAs;
        this.findings = findings;
        this.progress = progress;
        this.meter = meter;
        Tables tables = findings.tables;
        views = new long[tables.shared];
        for (int action = 0; action < tables.shared; action++) {
            holders.add(new Object2IntLinkedOpenHashMap<>(tables.participants[action].length));
            holders.get(action).defaultReturnValue(Recipe.ABSENT);
        }
        for (int component = 0; component < tables.size(); component++) {
            Shapes.Compact compact = shapes.of(component, findings);
            Part part = add(compact.shape(), null);
            IntList alphabet = tables.components.get(component).alphabet();
            for (int label = 0; label < alphabet.size(); label++) {
                hold(part, alphabet.getInt(label), compact.labels().getInt(label));
            }
        }
        nothing = add(shapes.nothing(), null);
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
        IntList actions = new IntArrayList(left.actions.size() + right.actions.size());
        LongArrayList sides = new LongArrayList();
        IntList twins = new IntArrayList();
        Long2IntMap slotsByView = new Long2IntOpenHashMap(left.actions.size());
        for (Part side : List.of(left, right)) {
            for (int index = 0; index < side.actions.size(); index++) {
                int action = side.actions.getInt(index);
                int leftLabel = holders.get(action).getInt(left);
                int rightLabel = holders.get(action).getInt(right);
                if (dropped.get(action) || (side == right && leftLabel != Recipe.ABSENT)) {
                    continue;
                }
                int slot = actions.size();
                actions.add(action);
                sides.add((long) leftLabel << 32 | Integer.toUnsignedLong(rightLabel));
                long view = views[action] - view(left, leftLabel) - view(right, rightLabel) + meaning(action);
                int twin = slotsByView.getOrDefault(view, slot);
                if (seenAs[action] == 0 && outsiders(action, left, right) == 0) {
                    twins.add(meaning(action));
                } else if (twin != slot && lookAlike(action, actions.getInt(twin), left, right)) {
                    twins.add(twin);
                } else {
                    slotsByView.put(view, slot);
                    twins.add(slot);
                }
            }
        }
        meter.addLightWork(4 * actions.size());
        return new Plan(left, right, actions, sides, twins);
    }

    private int meaning(int action) {
        return seenAs[action] != 0
                ? seenAs[action]
                : Recipe.hidden(findings.wantsOccurrence(action), progress.contains(action));
    }

    private int outsiders(int action, Part left, Part right) {
        Set<Part> parts = holders(action);
        return parts.size() - (parts.contains(left) ? 1 : 0) - (parts.contains(right) ? 1 : 0);
    }

    private static long view(Part part, int label) {
        return label == Recipe.ABSENT ? 0 : HashCommon.murmurHash3((part.number + 1L) << 32 | label);
    }

    /** Whether the question, and every part but these two, treat the two actions alike. */
    private boolean lookAlike(int one, int other, Part left, Part right) {
        if (meaning(one) != meaning(other) || outsiders(one, left, right) != outsiders(other, left, right)) {
            return false;
        }
        for (Part part : holders(one)) {
            if (part != left
                    && part != right
                    && holders.get(one).getInt(part) != holders.get(other).getInt(part)) {
                return false;
            }
        }
        return true;
    }

    Part merge(Plan plan, Shapes.Merge merge) {
        remove(plan.left);
        remove(plan.right);
        Part part = add(merge.result().shape(), new Part.Origin(plan, merge));
        for (int slot = 0; slot < plan.actions.size(); slot++) {
            if (plan.twins.getInt(slot) == slot) {
                hold(part, plan.actions.getInt(slot), merge.result().labels().getInt(plan.fate(slot)));
            } else {
                drop(plan.actions.getInt(slot));
            }
        }
        return part;
    }

    private Part add(Shape shape, Part.@Nullable Origin origin) {
        all.add(new Part(all.size(), shape, origin));
        return all.get(all.size() - 1);
    }

    private void hold(Part part, int action, int label) {
        if (label == Shapes.NEVER) {
            drop(action);
        } else if (!dropped.get(action)) {
            part.actions.add(action);
            part.labels.add(label);
            holders.get(action).putAndMoveToFirst(part, label);
            views[action] += view(part, label);
        }
    }

    private void remove(Part part) {
        part.merged = true;
        for (int index = 0; index < part.actions.size(); index++) {
            int action = part.actions.getInt(index);
            views[action] -= view(part, holders.get(action).removeInt(part));
        }
    }

    private void drop(int action) {
        dropped.set(action);
        holders.get(action).clear();
    }
}
