package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** A run from the initial state, with every choice resolved. */
record Trail(List<Step> steps) {
    static final Trail EMPTY = new Trail(List.of());

    /** @param places where the action's participants go, in their order */
    record Step(int action, IntList places) {}

    /** Each component's place after the run. */
    int[] end(Tables tables) {
        int[] places = tables.initial();
        for (Step step : steps) {
            int[] participants = tables.participants[step.action()];
            for (int index = 0; index < participants.length; index++) {
                places[participants[index]] = step.places().getInt(index);
            }
        }
        return places;
    }

    /**
     * Only the steps that bring the participants of the action to where they end up. This is a run too: a step is left
     * out only if no later step that is kept involves a component that it moves.
     */
    Trail causesOf(int action, Tables tables) {
        int[] places = tables.initial();
        BitSet moves = new BitSet();
        int position = 0;
        for (Step step : steps) {
            int[] participants = tables.participants[step.action()];
            for (int index = 0; index < participants.length; index++) {
                moves.set(
                        position++, places[participants[index]] != step.places().getInt(index));
                places[participants[index]] = step.places().getInt(index);
            }
        }
        BitSet needed = new BitSet();
        for (int component : tables.participants[action]) {
            needed.set(component);
        }
        List<Step> kept = new ArrayList<>();
        for (int number = steps.size() - 1; number >= 0; number--) {
            int[] participants = tables.participants[steps.get(number).action()];
            position -= participants.length;
            boolean keep = false;
            for (int index = 0; index < participants.length; index++) {
                keep |= needed.get(participants[index]) && moves.get(position + index);
            }
            if (keep) {
                kept.add(steps.get(number));
                for (int component : participants) {
                    needed.set(component);
                }
            }
        }
        Collections.reverse(kept);
        return new Trail(kept);
    }
}
