package org.choreogate.checker.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.jspecify.annotations.Nullable;

/**
 * A network with numbers for labels. Actions are numbered across the network, and each component's {@code tau} is an
 * action of its own. A <em>place</em> is one state of one component, and an <em>edge</em> one of its transitions; both
 * are numbered across the network too. The edges of a place are sorted by action.
 */
final class Tables {
    final List<Lts> components;

    /** Null for a {@code tau}. */
    final @Nullable String[] labels;

    /** By action, in ascending order. */
    final int[][] participants;

    /** The place of each component's initial state, and at the end the number of places. */
    final int[] firstPlace;

    final int[] firstEdge;
    final int[] edgeAction;

    /** A place, or {@link Lts#ERROR}. */
    final int[] edgeTarget;

    private final Map<String, Integer> numbers = new HashMap<>();

    Tables(Network network) {
        components = network.components();
        int size = components.size();
        firstPlace = new int[size + 1];
        int edges = 0;
        for (int component = 0; component < size; component++) {
            firstPlace[component + 1] =
                    firstPlace[component] + components.get(component).states();
            edges += components.get(component).transitions();
        }
        firstEdge = new int[firstPlace[size] + 1];
        edgeAction = new int[edges];
        edgeTarget = new int[edges];
        List<@Nullable String> names = new ArrayList<>();
        int[][] alphabets = new int[size][];
        for (int component = 0; component < size; component++) {
            alphabets[component] = number(components.get(component), names);
            addEdges(component, alphabets[component]);
        }
        labels = names.toArray(new String[0]);
        participants = IntLists.transpose(alphabets, labels.length);
    }

    /** The component's actions in the order of its alphabet, and then its {@code tau} if it has one. */
    private int[] number(Lts lts, List<@Nullable String> names) {
        boolean silent = false;
        for (int transition = 0; transition < lts.transitions(); transition++) {
            silent |= lts.action(transition) == Lts.TAU;
        }
        List<String> alphabet = lts.alphabet();
        int[] actions = new int[alphabet.size() + (silent ? 1 : 0)];
        for (int index = 0; index < actions.length; index++) {
            String label = index < alphabet.size() ? alphabet.get(index) : null;
            Integer known = label == null ? null : numbers.putIfAbsent(label, names.size());
            actions[index] = known == null ? names.size() : known;
            if (known == null) {
                names.add(label);
            }
        }
        return actions;
    }

    private void addEdges(int component, int[] alphabet) {
        Lts lts = components.get(component);
        int base = firstPlace[component];
        int offset = firstEdge[base];
        long[] keys = new long[lts.transitions()];
        for (int transition = 0; transition < keys.length; transition++) {
            int action = lts.action(transition);
            int target = lts.target(transition);
            keys[transition] = (long) alphabet[action == Lts.TAU ? alphabet.length - 1 : action] << 32
                    | (target == Lts.ERROR ? 0 : base + target + 1);
        }
        for (int state = 0; state < lts.states(); state++) {
            Arrays.sort(keys, lts.first(state), lts.first(state + 1));
            firstEdge[base + state + 1] = offset + lts.first(state + 1);
        }
        for (int transition = 0; transition < keys.length; transition++) {
            edgeAction[offset + transition] = (int) (keys[transition] >> 32);
            edgeTarget[offset + transition] = (int) keys[transition] - 1;
        }
    }

    int size() {
        return components.size();
    }

    int actions() {
        return labels.length;
    }

    /** The label's action, or -1 if it is in no alphabet. */
    int action(String label) {
        return numbers.getOrDefault(label, -1);
    }

    /** The first edge of the place with this action, or -1. One into {@code ERROR} comes before the others. */
    int find(int place, int action) {
        int low = firstEdge[place];
        int end = firstEdge[place + 1];
        for (int high = end; low < high; ) {
            int middle = (low + high) >>> 1;
            if (edgeAction[middle] < action) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < end && edgeAction[low] == action ? low : -1;
    }

    /** One past the last edge of the place that has the same action as this one. */
    int endOfAction(int place, int edge) {
        int end = edge + 1;
        while (end < firstEdge[place + 1] && edgeAction[end] == edgeAction[edge]) {
            end++;
        }
        return end;
    }

    boolean isEnd(int component, int place) {
        return components.get(component).isEnd(place - firstPlace[component]);
    }
}
