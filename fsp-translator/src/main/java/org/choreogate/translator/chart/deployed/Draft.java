package org.choreogate.translator.chart.deployed;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Identifiers;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.chart.text.PlantUmlWriter;

/** Draws the runs of a conversation as charts: one for each stretch without a choice, and a high-level one over those. */
public final class Draft {
    /** Larger charts would be of no use to a reader. */
    public static final int MOST_STATES = 5_000;

    private final Lts runs;
    private final Alphabet alphabet;
    private final Digraph<Integer> graph;
    private final int[] incoming;

    /** @param runs deterministic, and with every order of messages that share no party */
    public Draft(Lts runs, Alphabet alphabet, Limits limits) {
        this.runs = runs;
        this.alphabet = alphabet;
        graph = Digraph.of(List.of(0), this::needed, limits);
        incoming = new int[graph.size()];
        IntStream.range(0, graph.edges()).forEach(edge -> incoming[graph.target(edge)]++);
    }

    /** Charts leave unrelated messages unordered, so one order of those is enough. */
    private void needed(int state, ObjIntConsumer<Integer> edge) {
        for (int own = runs.first(state); own < runs.first(state + 1) && degree(state) > 1; own++) {
            if (canGoFirst(state, runs.action(own))
                    && !reach(runs.target(own), -1).get(state)) {
                edge.accept(runs.target(own), runs.action(own));
                return;
            }
        }
        Automata.forEachEdge(runs, state, edge);
    }

    private int degree(int state) {
        return runs.first(state + 1) - runs.first(state);
    }

    /** Whether no run ends without the message, or has one before it that shares a party with it. */
    private boolean canGoFirst(int state, int action) {
        Message message = alphabet.messages().get(action);
        return reach(state, action).stream()
                .allMatch(other -> !runs.isEnd(other)
                        && runs.graph().find(other, action) >= 0
                        && IntStream.range(runs.first(other), runs.first(other + 1))
                                .map(runs::action)
                                .allMatch(next -> next == action
                                        || message.isIndependentOf(
                                                alphabet.messages().get(next))));
    }

    private BitSet reach(int from, int avoided) {
        BitSet reached = new BitSet();
        for (Deque<Integer> work = new ArrayDeque<>(List.of(from)); !work.isEmpty(); ) {
            int state = work.remove();
            if (!reached.get(state)) {
                reached.set(state);
                Automata.forEachEdge(
                        runs, state, (target, action) -> work.addAll(action == avoided ? List.of() : List.of(target)));
            }
        }
        return reached;
    }

    /** @param open the parties that have no process */
    public void write(String name, Set<String> open, PlantUmlWriter writer) {
        Map<String, List<Message>> stretches = new LinkedHashMap<>();
        List<Chart.HighLevel.Edge> edges = new ArrayList<>();
        List<String> junctions = new ArrayList<>();
        for (int node = 0; node < graph.size(); node++) {
            if (node > 0 && !isJunction(node)) {
                continue;
            }
            String source = nameOf(node);
            if (isJunction(node)) {
                junctions.add(source);
                edges.addAll(node == 0 ? List.of(new Chart.HighLevel.Edge(Chart.HighLevel.BORDER, source)) : List.of());
                edges.addAll(
                        isEnd(node) ? List.of(new Chart.HighLevel.Edge(source, Chart.HighLevel.BORDER)) : List.of());
            }
            for (int first = graph.first(node); first < graph.first(node + 1); first++) {
                List<Message> messages = new ArrayList<>();
                int last = follow(first, messages);
                String chart = name + "_" + (stretches.size() + 1) + "_"
                        + Identifiers.plain(messages.get(0).name());
                stretches.put(chart, messages);
                edges.add(new Chart.HighLevel.Edge(source, chart));
                edges.add(new Chart.HighLevel.Edge(chart, nameOf(last)));
            }
        }
        if (stretches.size() == 1 && junctions.isEmpty()) {
            stretches.values().forEach(messages -> writer.basic(name, messages, open));
        } else if (!stretches.isEmpty()) {
            stretches.forEach((chart, messages) -> writer.basic(chart, messages, open));
            writer.highLevel(name, junctions, edges);
        }
    }

    private int follow(int first, List<Message> messages) {
        for (int edge = first; ; edge = graph.first(graph.target(edge))) {
            messages.add(alphabet.messages().get(graph.label(edge)));
            int node = graph.target(edge);
            if (isJunction(node) || outgoing(node) == 0) {
                return node;
            }
        }
    }

    private int outgoing(int node) {
        return graph.first(node + 1) - graph.first(node);
    }

    private boolean isEnd(int node) {
        return runs.isEnd(graph.node(node));
    }

    private boolean isJunction(int node) {
        return outgoing(node) > 0
                && (isEnd(node) || (node == 0 ? incoming[0] > 0 : incoming[node] > 1 || outgoing(node) > 1));
    }

    private String nameOf(int node) {
        return isJunction(node) ? "choice" + node : Chart.HighLevel.BORDER;
    }
}
