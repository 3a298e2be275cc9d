package org.choreogate.checker.ctl;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Branching;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;

/**
 * The states and moments of a subject, as a graph in which every node has a successor. What the network lacks, and what
 * was not explored, is one node about which nothing is known.
 */
final class Kripke {
    /** The nodes at which every run starts, and to which all doubt leads. */
    static final int START = 0;

    static final int UNKNOWN = 1;

    private static final int NO_MOVE = -1;
    private static final Node UNKNOWN_NODE = new Node(-1, List.of(), Subject.Effect.UNKNOWN, 0);
    private static final Subject.Effect REST = new Subject.Effect(List.of(Set.of()), Subject.Fate.GOES_ON);
    private static final Subject.Effect DEADLOCK = Subject.Effect.halting(Ctl.DEADLOCK);

    final Digraph<Node> graph;

    private final Branching.Stage stage;
    private final List<Subject.Effect> effects;
    private final List<Subject.Watcher> watchers;
    private long room;

    /** A moment of the step that leads to a state, or the rest in that state. */
    record Node(int state, List<Integer> watchers, Subject.Effect effect, int moment) {
        boolean isLastMoment() {
            return moment == effect.moments().size() - 1;
        }
    }

    /**
     * @param effects by the kinds of the stage's steps
     * @param mostStates how many states are explored
     */
    Kripke(
            Branching.Stage stage,
            List<Subject.Effect> effects,
            List<Subject.Watcher> watchers,
            long mostStates,
            Limits limits) {
        this.stage = stage;
        this.effects = effects;
        this.watchers = watchers;
        room = mostStates;
        Node start = new Node(0, Collections.nCopies(watchers.size(), 0), REST, 0);
        graph = Digraph.of(List.of(start, UNKNOWN_NODE), this::successors, limits);
    }

    private void successors(Node node, ObjIntConsumer<Node> edge) {
        if (node.effect().equals(REST)) {
            leave(node, edge);
        } else if (node.effect().fate() == Subject.Fate.UNKNOWN || isEnd(node)) {
            edge.accept(node, NO_MOVE);
        } else if (node.isLastMoment()) {
            edge.accept(new Node(node.state(), node.watchers(), REST, 0), NO_MOVE);
        } else {
            edge.accept(enter(node.state(), node.watchers(), node.effect(), node.moment() + 1), NO_MOVE);
        }
    }

    private void leave(Node node, ObjIntConsumer<Node> edge) {
        if (--room < 0) {
            edge.accept(UNKNOWN_NODE, NO_MOVE);
            return;
        }
        Set<Subject.Effect> halts = new HashSet<>();
        boolean goesOn = false;
        for (Branching.Move move : stage.moves(node.state())) {
            int kind = stage.kind(move.action());
            Subject.Effect effect = kind == Branching.HIDDEN ? REST : effects.get(kind);
            if (effect.fate() == Subject.Fate.HALTS) {
                halts.add(effect);
            } else {
                goesOn = true;
                edge.accept(
                        effect.fate() == Subject.Fate.UNKNOWN
                                ? UNKNOWN_NODE
                                : enter(move.target(), node.watchers(), effect, 0),
                        move.action());
            }
        }
        if (!goesOn) {
            Subject.Effect halt = halts.size() == 1 ? halts.iterator().next() : DEADLOCK;
            edge.accept(new Node(node.state(), node.watchers(), halt, 0), NO_MOVE);
        }
    }

    private Node enter(int state, List<Integer> before, Subject.Effect effect, int moment) {
        List<Integer> after = IntStream.range(0, before.size())
                .mapToObj(i ->
                        watchers.get(i).after(before.get(i), effect.moments().get(moment)))
                .toList();
        return new Node(state, after.equals(before) ? before : after, effect, moment);
    }

    private static boolean isEnd(Node node) {
        return (node.effect().fate() == Subject.Fate.ENDS || node.effect().fate() == Subject.Fate.HALTS)
                && node.isLastMoment();
    }

    boolean isEnd(int node) {
        return isEnd(graph.node(node));
    }

    /** Whether the run ends here because no step is left. */
    boolean isHalt(int node) {
        return graph.node(node).effect().fate() == Subject.Fate.HALTS;
    }

    /** Whether all states were explored. */
    boolean isWhole() {
        return room >= 0;
    }

    /** The nodes at which the atom is known to hold. */
    BitSet where(String atom) {
        BitSet nodes = new BitSet();
        for (int number = 0; number < graph.size(); number++) {
            Node node = graph.node(number);
            boolean holds = number != UNKNOWN
                    && node.effect().moments().get(node.moment()).contains(atom);
            for (int i = 0; i < node.watchers().size(); i++) {
                holds |= watchers.get(i).shows(node.watchers().get(i), atom);
            }
            nodes.set(number, holds);
        }
        return nodes;
    }

    /** The steps of the stage among these edges. */
    List<Branching.Move> moves(List<Integer> edges) {
        return edges.stream()
                .filter(edge -> graph.label(edge) != NO_MOVE)
                .map(edge -> new Branching.Move(
                        graph.label(edge), graph.node(graph.target(edge)).state()))
                .toList();
    }
}
