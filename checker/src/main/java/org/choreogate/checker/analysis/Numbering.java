package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** Translates between a network's labels and the numbers that the searches use. */
final class Numbering {
    final Tables tables;

    private final List<String> labels = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    Numbering(Network network) {
        List<Tables.Component> components = new ArrayList<>();
        for (Lts lts : network.components()) {
            IntArrayList alphabet = new IntArrayList(lts.alphabet().size());
            for (String label : lts.alphabet()) {
                Integer known = numbers.putIfAbsent(label, labels.size());
                alphabet.add(known == null ? labels.size() : known);
                if (known == null) {
                    labels.add(label);
                }
            }
            components.add(new Tables.Component(lts.graph(), alphabet, lts::isEnd));
        }
        tables = new Tables(components, labels.size());
    }

    /** By action; the actions past its end are silent. */
    List<String> labels() {
        return labels;
    }

    /** The label's action, or -1 if it is in no alphabet. */
    int action(String label) {
        return numbers.getOrDefault(label, -1);
    }

    /** Leaves out the labels that are in no alphabet. */
    IntSet actions(Set<String> wanted) {
        IntSet actions = new IntOpenHashSet();
        for (String label : wanted) {
            if (action(label) >= 0) {
                actions.add(action(label));
            }
        }
        return actions;
    }

    /** Leaves out the silent actions. */
    List<String> labels(IntList actions) {
        List<String> named = new ArrayList<>();
        for (int index = 0; index < actions.size(); index++) {
            if (actions.getInt(index) < labels.size()) {
                named.add(labels.get(actions.getInt(index)));
            }
        }
        return Collections.unmodifiableList(named);
    }

    Set<String> labelSet(IntList actions) {
        return Collections.unmodifiableSet(new LinkedHashSet<>(labels(actions)));
    }

    Witness.Run run(Trail trail, IntList more) {
        IntArrayList actions = new IntArrayList();
        for (Trail.Step step : trail.steps()) {
            actions.add(step.action());
        }
        actions.addAll(more);
        int[] places = trail.end(tables);
        List<Integer> states = new ArrayList<>(places.length);
        for (int component = 0; component < places.length; component++) {
            states.add(places[component] - tables.firstPlace[component]);
        }
        return new Witness.Run(labels(actions), Collections.unmodifiableList(states));
    }
}
