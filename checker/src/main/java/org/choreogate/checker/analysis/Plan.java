package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A merge of two parts: the recipe, and what it means for each of their actions. Those are numbered as slots. */
final class Plan {
    final Part left;
    final Part right;
    final Recipe recipe;

    /** By slot. */
    final IntList actions;

    /** By slot: the first slot that no other part can tell from this one, or a way to be hidden. */
    final IntList twins;

    /** By slot: an index into the recipe's syncs. */
    private final IntList syncs = new IntArrayList();

    /** @param sides by slot, the left label in the high half and the right one in the low half */
    Plan(Part left, Part right, IntList actions, LongArrayList sides, IntList twins) {
        this.left = left;
        this.right = right;
        this.actions = actions;
        this.twins = twins;
        LongArrayList[] groups = new LongArrayList[actions.size()];
        for (int slot = 0; slot < groups.length; slot++) {
            int twin = twins.getInt(slot);
            if (twin == slot) {
                groups[slot] = LongArrayList.of(sides.getLong(slot));
            } else if (twin >= 0 && !groups[twin].contains(sides.getLong(slot))) {
                groups[twin].add(sides.getLong(slot));
            }
        }
        Map<LongArrayList, Integer> labels = new HashMap<>();
        Map<Recipe.Sync, Integer> numbers = new LinkedHashMap<>();
        for (int slot = 0; slot < groups.length; slot++) {
            int twin = twins.getInt(slot);
            int fate = twin < 0 ? twin : labels.computeIfAbsent(groups[twin], group -> labels.size());
            Recipe.Sync sync = new Recipe.Sync((int) (sides.getLong(slot) >> 32), (int) sides.getLong(slot), fate);
            syncs.add((int) numbers.computeIfAbsent(sync, key -> numbers.size()));
        }
        recipe = new Recipe(left.shape, right.shape, List.copyOf(numbers.keySet()), labels.size());
    }

    int fate(int slot) {
        return recipe.syncs().get(syncs.getInt(slot)).fate();
    }

    /** How many actions the result has. */
    int width() {
        int width = 0;
        for (int slot = 0; slot < twins.size(); slot++) {
            width += twins.getInt(slot) == slot ? 1 : 0;
        }
        return width;
    }

    /** An action for the sync: one that the visible action stands for, or any hidden one if that is negative. */
    int action(int sync, int visible) {
        int slot = 0;
        while (syncs.getInt(slot) != sync || (visible >= 0 && actions.getInt(twins.getInt(slot)) != visible)) {
            slot++;
        }
        return actions.getInt(slot);
    }
}
