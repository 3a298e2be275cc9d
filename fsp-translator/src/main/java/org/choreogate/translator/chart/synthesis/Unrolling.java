package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;

/** Lays charts out as a {@link Flow}. Each use of a chart, and each counted round of a loop, is a copy of its own. */
final class Unrolling {
    final Flow flow;
    /** The places at which a chart may be entered or left by its state labels. */
    final List<Joint> joints = new ArrayList<>();
    /** The first node of each copy of a whole chart. */
    final Map<Integer, String> copies = new HashMap<>();

    private final Charts charts;
    private final Limits limits;
    private int parallels;

    /** @param labels the state in which each party must be to go on from here, or none if that is not possible */
    record Joint(int node, Map<String, String> labels, boolean isExit) {}

    Unrolling(Charts charts, Alphabet alphabet, Limits limits) {
        this.charts = charts;
        this.limits = limits;
        flow = new Flow(alphabet);
        flow.node();
    }

    /** The automaton of every order in which the messages of some elements can happen. */
    static Lts runsOf(List<Element> body, Charts charts, Alphabet alphabet, Position position, Limits limits) {
        Unrolling part = new Unrolling(charts, alphabet, limits);
        part.parallels = 1;
        part.flow.ends.set(part.sequence(body, 0, Set.of()));
        TraceModel model = TraceModel.of(part.flow.paths(limits), alphabet, limits);
        if (model.bound().isPresent()) {
            throw new ChartException(
                    position, "a loop in which some parties can run ahead of the others is not supported in here");
        }
        return model.automaton();
    }

    /**
     * Adds a chart from a node on, and gives the node at which it ends.
     *
     * @param isWhole whether it is all that happens at that time, and not a part of another basic chart
     */
    int chart(Chart chart, int from, boolean isWhole) {
        int first = after(from, chart.position());
        if (isWhole) {
            copies.put(first, chart.name());
        }
        if (chart instanceof Chart.HighLevel graph) {
            return highLevel(graph, first, isWhole);
        }
        List<Element> body = chart.bodies().get(0);
        if (!isWhole) {
            return sequence(body, first, Set.of());
        }
        Openings openings = Openings.of(chart, charts);
        if (openings.isComplete()) {
            joints.add(new Joint(first, openings.labels(), false));
        }
        int last = after(sequence(body, first, openings.parties()), chart.position());
        joints.add(new Joint(last, Map.of(), true));
        return last;
    }

    private int highLevel(Chart.HighLevel graph, int first, boolean isWhole) {
        int last = flow.node();
        Map<String, Integer> entries = new HashMap<>(Map.of(Chart.HighLevel.BORDER, last));
        Map<String, Integer> exits = new HashMap<>(Map.of(Chart.HighLevel.BORDER, first));
        Set<String> sources =
                graph.edges().stream().map(Chart.HighLevel.Edge::from).collect(Collectors.toSet());
        for (Chart.HighLevel.Node node : graph.nodes()) {
            int entry = flow.node();
            int exit = node.body().size() == 1 && node.body().get(0) instanceof Element.Reference reference
                    ? chart(charts.get(reference), entry, isWhole)
                    : sequence(node.body(), entry, Set.of());
            entries.put(node.id(), entry);
            exits.put(node.id(), exit);
            flow.hooks.put(new Scenarios.Hook(graph.name(), node.id()), entry);
            if (!sources.contains(node.id())) {
                flow.link(exit, last);
            }
        }
        for (Chart.HighLevel.Edge edge : graph.edges()) {
            flow.link(Objects.requireNonNull(exits.get(edge.from())), Objects.requireNonNull(entries.get(edge.to())));
        }
        return last;
    }

    /** @param parties a row of labels for all of these is a joint, unless there are none */
    private int sequence(List<Element> body, int from, Set<String> parties) {
        int node = from;
        Map<String, String> row = new HashMap<>();
        for (Element element : body) {
            node = element(element, node, parties);
            if (element instanceof Element.StateLabel label) {
                row.put(label.party(), label.state());
                if (!parties.isEmpty() && row.keySet().containsAll(parties)) {
                    joints.add(new Joint(node, Map.copyOf(row), true));
                }
            } else {
                row.clear();
            }
        }
        return node;
    }

    /** No step leads back to {@code from}. */
    private int element(Element element, int from, Set<String> parties) {
        if (element instanceof Element.Reference reference) {
            return chart(charts.get(reference), from, false);
        } else if (element instanceof Element.Loop loop) {
            return loop(loop, from, parties);
        } else if (element instanceof Element.Parallel parallel) {
            return parallel(parallel, from);
        }
        int last = node(element.position());
        if (element instanceof Element.Arrow arrow) {
            flow.add(from, new Flow.Step(flow.alphabet.numberOf(arrow.message()), null, last));
        } else if (element instanceof Element.StateLabel label) {
            if (parallels > 0) {
                throw new ChartException(
                        label.position(), "a state label in a par or a negative scenario is not supported");
            }
            flow.add(from, new Flow.Step(Lts.TAU, label, last));
        } else if (element instanceof Element.Choice choice) {
            for (List<Element> branch : choice.branches()) {
                flow.link(sequence(branch, after(from, choice.position()), parties), last);
            }
        }
        return last;
    }

    private int loop(Element.Loop loop, int from, Set<String> parties) {
        int last = node(loop.position());
        int node = after(from, loop.position());
        for (int round = 0; round < loop.most().orElse(loop.least()); round++) {
            if (round >= loop.least()) {
                flow.link(node, last);
            }
            node = sequence(loop.body(), after(node, loop.position()), parties);
        }
        if (loop.most().isEmpty()) {
            node = after(node, loop.position());
            flow.link(sequence(loop.body(), after(node, loop.position()), parties), node);
        }
        flow.link(node, last);
        return last;
    }

    /** Branches interleave also on a lifeline that they share, so each is taken in all of its own orders. */
    private int parallel(Element.Parallel parallel, int from) {
        List<Lts> branches = parallel.branches().stream()
                .map(branch -> runsOf(branch, charts, flow.alphabet, parallel.position(), limits))
                .toList();
        if (branches.stream().mapToDouble(Lts::states).reduce(1, (one, other) -> one * other) > Flow.MOST_NODES) {
            throw tooLarge(parallel.position());
        }
        Digraph<List<Integer>> shuffle = Digraph.of(
                List.of(Collections.nCopies(branches.size(), 0)),
                (states, edge) -> IntStream.range(0, states.size())
                        .forEach(i -> Automata.forEachEdge(
                                branches.get(i),
                                states.get(i),
                                (target, action) -> edge.accept(Automata.with(states, i, target), action))),
                limits);
        int last = node(parallel.position());
        flow.link(from, last + 1);
        for (int i = 0; i < shuffle.size(); i++) {
            int node = node(parallel.position());
            List<Integer> states = shuffle.node(i);
            for (int edge = shuffle.first(i); edge < shuffle.first(i + 1); edge++) {
                flow.add(node, new Flow.Step(shuffle.label(edge), null, last + 1 + shuffle.target(edge)));
            }
            if (IntStream.range(0, states.size()).allMatch(k -> branches.get(k).isEnd(states.get(k)))) {
                flow.link(node, last);
            }
        }
        return last;
    }

    private int after(int from, Position position) {
        int node = node(position);
        flow.link(from, node);
        return node;
    }

    private int node(Position position) {
        if (flow.size() >= Flow.MOST_NODES) {
            throw tooLarge(position);
        }
        return flow.node();
    }

    private static ChartException tooLarge(Position position) {
        return new ChartException(
                position,
                "the charts have more than " + Flow.MOST_NODES
                        + " steps once loops, pars and references are spelled out");
    }
}
