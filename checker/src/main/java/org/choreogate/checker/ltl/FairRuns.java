package org.choreogate.checker.ltl;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;

/**
 * Checks any formula on a whole state graph under fair choice: it must hold with probability 1 if every transition has
 * some chance. This is the method of Courcoubetis and Yannakakis. From the inside out, each temporal operator splits
 * the nodes whose future leaves its value open into one copy for each value, until every node knows the formula's.
 */
final class FairRuns {
    /** The state after the last action that the formula sees. */
    private static final int OVER = -2;

    /** @param seen false for a step that the formula passes over */
    private record Position(int state, BitSet values, boolean seen) {}

    private final Limits limits;
    private final Digraph<Position> positions;
    private Digraph<?> graph;

    /** For each node of the graph, the position that it is a copy of. */
    private int[] origins;

    private final Map<Ltl, BitSet> truth = new HashMap<>();

    private FairRuns(Digraph<Position> positions, Limits limits) {
        this.limits = limits;
        this.positions = positions;
        this.graph = positions;
        this.origins = IntStream.range(0, positions.size()).toArray();
    }

    /** Runs into {@code ERROR}, or into a terminal set with an excuse, are not judged. */
    static Optional<Violation> find(Lts system, Ltl formula, Letters letters, Set<String> excuses, Limits limits) {
        FairRuns runs = new FairRuns(positions(system, letters, excuses, limits), limits);
        BitSet holds = runs.atNextSeen(formula);
        Digraph<?> graph = runs.graph;
        List<Integer> starts = runs.where(node -> runs.origins[node] == 0 && !holds.get(node)).stream()
                .boxed()
                .toList();
        Digraph.Successors<Integer> steps = (node, edge) -> {
            for (int i = graph.first(node); i < graph.first(node + 1); i++) {
                edge.accept(graph.target(i), graph.label(i));
            }
        };
        Digraph<Integer> bad = Digraph.of(starts, steps, limits);
        return bad.terminalSets().stream()
                .filter(set -> runs.position(bad.node(set.get(0))).state() != Lts.ERROR)
                .findFirst()
                .map(set -> new Violation(
                        bad.pathTo(set.get(0), system.alphabet()), Optional.of(bad.labelsOf(set, system.alphabet()))));
    }

    /** Every node has a successor: idle steps follow where nothing more can be seen. */
    private static Digraph<Position> positions(Lts system, Letters letters, Set<String> excuses, Limits limits) {
        IntUnaryOperator letterOf = letters.of(system);
        Digraph<Integer> states = Digraph.of(system, limits);
        Map<Integer, Integer> lastStates = new HashMap<>(Map.of(OVER, OVER, Lts.ERROR, Lts.ERROR));
        for (List<Integer> set : states.terminalSets()) {
            Set<String> recurring = states.labelsOf(set, system.alphabet());
            boolean excused = !Collections.disjoint(recurring, excuses);
            if (excused || Collections.disjoint(letters.byLabel().keySet(), recurring)) {
                set.forEach(node -> lastStates.putIfAbsent(states.node(node), excused ? Lts.ERROR : OVER));
            }
        }
        Digraph.Successors<Position> steps = (from, edge) -> {
            BitSet lasting = letters.lasting(from.values());
            Integer last = lastStates.get(from.state());
            if (last != null) {
                edge.accept(new Position(last, lasting, true), Lts.TAU);
                return;
            }
            for (int i = system.first(from.state()); i < system.first(from.state() + 1); i++) {
                int letter = letterOf.applyAsInt(system.action(i));
                BitSet values = letter == Letters.UNSEEN ? lasting : letters.after(lasting, letter);
                edge.accept(new Position(system.target(i), values, letter != Letters.UNSEEN), system.action(i));
            }
        };
        return Digraph.of(List.of(new Position(0, letters.initial(), false)), steps, limits);
    }

    private Position position(int node) {
        return positions.node(origins[node]);
    }

    private BitSet where(IntPredicate condition) {
        BitSet nodes = new BitSet();
        IntStream.range(0, graph.size()).filter(condition).forEach(nodes::set);
        return nodes;
    }

    /** The nodes at which the formula holds. The set is valid until the graph is next split. */
    private BitSet evaluate(Ltl formula) {
        BitSet known = truth.get(formula);
        if (known != null) {
            return known;
        }
        formula.operands.forEach(this::evaluate);
        List<BitSet> operands = formula.operands.stream().map(this::evaluate).toList();
        BitSet holds =
                switch (formula.kind) {
                    case TRUE -> where(node -> true);
                    case FALSE -> new BitSet();
                    case HOLDS -> where(node -> position(node).values().get(formula.fluent));
                    case FAILS -> where(node -> !position(node).values().get(formula.fluent));
                    case AND -> where(node -> operands.stream().allMatch(part -> part.get(node)));
                    case OR -> where(node -> operands.stream().anyMatch(part -> part.get(node)));
                    case UNTIL -> until(operands.get(0), operands.get(1));
                    case RELEASE -> not(until(not(operands.get(0)), not(operands.get(1))));
                    case NEXT -> next(atNextSeen(formula.right()));
                };
        truth.put(formula, holds);
        return holds;
    }

    private BitSet not(BitSet nodes) {
        return where(node -> !nodes.get(node));
    }

    /** Whether the formula holds here or, if this step is not seen, at the first one that is. */
    private BitSet atNextSeen(Ltl formula) {
        return until(new BitSet(), evaluate(formula));
    }

    private BitSet until(BitSet left, BitSet right) {
        BitSet done = where(node -> position(node).seen() && right.get(node));
        BitSet waiting = where(node -> !done.get(node) && (!position(node).seen() || left.get(node)));
        BitSet mayHold = graph.reaching(done, waiting);
        BitSet mayFail = graph.reaching(not(mayHold), waiting);
        return split(mayHold, mayFail, (from, to) -> !waiting.get(from / 2) || from % 2 == to % 2);
    }

    private BitSet next(BitSet operand) {
        IntFunction<IntStream> successors = node ->
                IntStream.range(graph.first(node), graph.first(node + 1)).map(graph::target);
        return split(
                where(node -> successors.apply(node).anyMatch(operand::get)),
                where(node -> !successors.apply(node).allMatch(operand::get)),
                (from, to) -> operand.get(to / 2) == (from % 2 == 1));
    }

    /**
     * Copies each node for each value that it may have, and returns the true copies. A copy is twice its node, plus one
     * if it is true.
     *
     * @param agree whether an edge of the graph also joins these copies
     */
    private BitSet split(BitSet mayHold, BitSet mayFail, BiPredicate<Integer, Integer> agree) {
        if (!mayHold.intersects(mayFail)) {
            return mayHold;
        }
        IntFunction<IntStream> copies =
                node -> IntStream.range(2 * node + (mayFail.get(node) ? 0 : 1), 2 * node + (mayHold.get(node) ? 2 : 1));
        Digraph<?> coarse = graph;
        Digraph.Successors<Integer> steps = (from, edge) -> {
            for (int i = coarse.first(from / 2); i < coarse.first(from / 2 + 1); i++) {
                int label = coarse.label(i);
                copies.apply(coarse.target(i))
                        .filter(to -> agree.test(from, to))
                        .forEach(to -> edge.accept(to, label));
            }
        };
        List<Integer> starts = where(node -> origins[node] == 0).stream()
                .flatMap(copies)
                .boxed()
                .toList();
        Digraph<Integer> fine = Digraph.of(starts, steps, limits);
        graph = fine;
        origins = IntStream.range(0, fine.size())
                .map(node -> origins[fine.node(node) / 2])
                .toArray();
        truth.replaceAll((formula, nodes) -> where(node -> nodes.get(fine.node(node) / 2)));
        return where(node -> fine.node(node) % 2 == 1);
    }
}
