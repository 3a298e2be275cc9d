package org.choreogate.checker.ltl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.choreogate.checker.lts.Lts;

/** The labels of a network, sorted by what they do to the fluents of one formula. */
final class Letters {
    /** The letter of the actions that no fluent names, and of each step after the last action. */
    static final int IDLE = 0;

    /** What a label that the formula does not see has for a letter. It is no position of a run. */
    static final int UNSEEN = -1;

    private final BitSet initial = new BitSet();
    private final BitSet momentary = new BitSet();
    private final List<Effect> effects = new ArrayList<>(List.of(new Effect(new BitSet(), new BitSet())));
    private final Map<String, Integer> letters = new LinkedHashMap<>();

    private record Effect(BitSet initiated, BitSet terminated) {}

    /** @param actions the action that each label stands for; a label that is missing is not seen */
    Letters(Ltl formula, List<Fluent> fluents, Map<String, String> actions) {
        Map<String, Effect> named = new HashMap<>();
        Function<String, Effect> effect =
                action -> named.computeIfAbsent(action, key -> new Effect(new BitSet(), new BitSet()));
        formula.fluents.stream().forEach(index -> {
            Fluent fluent = fluents.get(index);
            initial.set(index, fluent.initially());
            momentary.set(index, fluent.momentary());
            fluent.initiating()
                    .forEach(action -> effect.apply(action).initiated().set(index));
            fluent.terminating()
                    .forEach(action -> effect.apply(action).terminated().set(index));
        });
        Map<Effect, Integer> numbers = new HashMap<>(Map.of(effects.get(IDLE), IDLE));
        actions.forEach((label, action) -> {
            Effect its = named.getOrDefault(action, effects.get(IDLE));
            if (numbers.putIfAbsent(its, effects.size()) == null) {
                effects.add(its);
            }
            letters.put(label, numbers.getOrDefault(its, IDLE));
        });
    }

    int size() {
        return effects.size();
    }

    /** The letter of each label that is seen. */
    Map<String, Integer> byLabel() {
        return letters;
    }

    /** The letter of each action of the system. */
    IntUnaryOperator of(Lts system) {
        int[] byAction = system.alphabet().stream()
                .mapToInt(label -> letters.getOrDefault(label, UNSEEN))
                .toArray();
        return action -> action == Lts.TAU ? UNSEEN : byAction[action];
    }

    /** The fluents that hold before the first action. */
    BitSet initial() {
        return initial;
    }

    /** The fluents that hold at the position of a letter. */
    BitSet after(BitSet before, int letter) {
        BitSet values = lasting(before);
        values.andNot(effects.get(letter).terminated());
        values.or(effects.get(letter).initiated());
        return values;
    }

    /** Those of the fluents that outlive their position. */
    BitSet lasting(BitSet values) {
        BitSet lasting = (BitSet) values.clone();
        lasting.andNot(momentary);
        return lasting;
    }
}
