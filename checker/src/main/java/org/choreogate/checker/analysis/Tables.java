package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.choreogate.checker.lts.Graph;

/**
 * A network with numbers for labels. A <em>place</em> is one state of one component, and places are numbered across the
 * network. A negative label, such as {@code tau}, synchronises with nothing: it becomes an action of its component
 * alone, numbered after the shared ones.
 */
final class Tables {
    /** A target that acts as {@code ERROR} does, but is not reported. */
    static final int MUTED = -2;

    /** @param alphabet the shared action for each of the graph's labels */
    record Component(Graph graph, IntList alphabet, IntPredicate isEnd) {}

    final List<Component> components;

    /** Between places, by actions. Edges into an error come first among those of their action. */
    final Graph edges;

    /** By action, in ascending order. */
    final int[][] participants;

    /** The place of each component's initial state, and at the end the number of places. */
    final int[] firstPlace;

    final int shared;

    private final IntArrayList privateLabels = new IntArrayList();

    Tables(List<Component> components, int shared) {
        this.components = components;
        this.shared = shared;
        firstPlace = new int[components.size() + 1];
        Graph.Builder all = new Graph.Builder();
        IntArrayList owners = new IntArrayList();
        for (int component = 0; component < components.size(); component++) {
            firstPlace[component + 1] =
                    firstPlace[component] + components.get(component).graph().states();
            addEdges(component, all);
            while (owners.size() < privateLabels.size()) {
                owners.add(component);
            }
        }
        edges = all.build(places());
        participants = participants(owners);
    }

    private void addEdges(int component, Graph.Builder all) {
        Graph graph = components.get(component).graph();
        IntList alphabet = components.get(component).alphabet();
        int base = firstPlace[component];
        int firstPrivate = privateLabels.size();
        for (int state = 0; state < graph.states(); state++) {
            for (int edge = graph.first(state); edge < graph.first(state + 1); edge++) {
                int label = graph.action(edge);
                int action = label >= 0 ? alphabet.getInt(label) : numberPrivate(label, firstPrivate);
                int target = graph.target(edge);
                all.add(base + state, action, target < 0 ? target : base + target);
            }
        }
    }

    private int numberPrivate(int label, int firstOfComponent) {
        int index = firstOfComponent;
        while (index < privateLabels.size() && privateLabels.getInt(index) != label) {
            index++;
        }
        if (index == privateLabels.size()) {
            privateLabels.add(label);
        }
        return shared + index;
    }

    private int[][] participants(IntArrayList owners) {
        int[] counts = new int[shared];
        for (Component component : components) {
            for (int label = 0; label < component.alphabet().size(); label++) {
                counts[component.alphabet().getInt(label)]++;
            }
        }
        int[][] lists = new int[shared + owners.size()][];
        for (int action = 0; action < lists.length; action++) {
            lists[action] = action < shared ? new int[counts[action]] : new int[] {owners.getInt(action - shared)};
        }
        for (int component = size() - 1; component >= 0; component--) {
            IntList alphabet = components.get(component).alphabet();
            for (int label = 0; label < alphabet.size(); label++) {
                int action = alphabet.getInt(label);
                lists[action][--counts[action]] = component;
            }
        }
        return lists;
    }

    int size() {
        return components.size();
    }

    int places() {
        return firstPlace[size()];
    }

    int actions() {
        return participants.length;
    }

    /** The negative label of a private action, and a shared action itself. */
    int label(int action) {
        return action < shared ? action : privateLabels.getInt(action - shared);
    }

    /** The action for one of the component's negative labels. */
    int privateAction(int component, int label) {
        int edge = edges.first(firstPlace[component]);
        while (label(edges.action(edge)) != label) {
            edge++;
        }
        return edges.action(edge);
    }

    /** Each component's initial place. */
    int[] initial() {
        return Arrays.copyOf(firstPlace, size());
    }

    /** Whether every component is at an end. */
    boolean isEnd(int[] places) {
        for (int component = 0; component < places.length; component++) {
            if (!components.get(component).isEnd().test(places[component] - firstPlace[component])) {
                return false;
            }
        }
        return true;
    }

    /** Whether the place has this edge. */
    boolean leads(int place, int action, int target) {
        for (int edge = edges.seek(place, action);
                edge < edges.first(place + 1) && edges.action(edge) == action;
                edge++) {
            if (edges.target(edge) == target) {
                return true;
            }
        }
        return false;
    }
}
