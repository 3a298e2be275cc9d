package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;

/** Small steps on deterministic automata. */
public final class Automata {
    /** Where an automaton is after a word that it does not have. */
    public static final int NOWHERE = Lts.ERROR;

    private Automata() {}

    public static int next(Lts automaton, int state, int action) {
        int edge = state == NOWHERE ? -1 : automaton.graph().find(state, action);
        return edge < 0 ? NOWHERE : automaton.target(edge);
    }

    public static void forEachEdge(Lts automaton, int state, ObjIntConsumer<Integer> targetAndAction) {
        for (int edge = automaton.first(state); edge < automaton.first(state + 1); edge++) {
            targetAndAction.accept(automaton.target(edge), automaton.action(edge));
        }
    }

    /** The automaton of a graph whose edges bear the builder's action numbers. */
    public static <K> Lts of(Lts.Builder builder, Digraph<K> graph, Predicate<K> isEnd) {
        for (int node = 0; node < graph.size(); node++) {
            builder.addState("");
            if (isEnd.test(graph.node(node))) {
                builder.markEnd(node);
            }
            for (int edge = graph.first(node); edge < graph.first(node + 1); edge++) {
                builder.addTransition(node, graph.label(edge), graph.target(edge));
            }
        }
        return builder.build();
    }

    /** The labels of a shortest path to a goal. */
    public static <K> Optional<List<String>> shortest(
            K start, Digraph.Successors<K> successors, Predicate<K> goal, List<String> labels, Limits limits) {
        Digraph<K> graph = Digraph.upTo(goal, List.of(start), successors, limits);
        return goal.test(graph.node(graph.size() - 1))
                ? Optional.of(graph.pathTo(graph.size() - 1, labels))
                : Optional.empty();
    }

    /** The same automaton without the actions that every state allows and none is changed by. */
    public static Lts withoutIdleActions(Lts automaton) {
        Lts.Builder builder = new Lts.Builder(automaton.name());
        IntStream.range(0, automaton.states()).forEach(state -> builder.addState(""));
        for (int action = 0; action < automaton.alphabet().size(); action++) {
            int old = action;
            if (IntStream.range(0, automaton.states()).anyMatch(state -> next(automaton, state, old) != state)) {
                int kept = builder.action(automaton.alphabet().get(old));
                IntStream.range(0, automaton.states())
                        .filter(state -> next(automaton, state, old) != NOWHERE)
                        .forEach(state -> builder.addTransition(state, kept, next(automaton, state, old)));
            }
        }
        return builder.build();
    }

    /** A copy with one element changed. */
    public static <T> List<T> with(List<T> list, int index, T element) {
        List<T> changed = new ArrayList<>(list);
        changed.set(index, element);
        return changed;
    }
}
