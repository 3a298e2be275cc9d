package org.choreogate.translator.chart.synthesis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Minimisation;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Message;

/**
 * The runs that charts specify under weak sequential composition, as a minimal deterministic automaton. Its alphabet has
 * one action after the messages, which only a state past the bound has.
 */
public record TraceModel(Lts automaton, Optional<Bound> bound) {
    /** How many rounds of a loop some parties may leave undone while others go on. */
    public static final int MOST_ROUNDS = 3;

    /** A model that is cut off anyway grows no further than this. */
    private static final int MOST_STATES_IF_BOUNDED = 20_000;

    private static final Set<List<Gaps.Gap>> BEYOND = Set.of();

    /**
     * Where a model that is not finite stops.
     *
     * @param run a shortest run that leads there
     * @param isByRounds whether it has every run in which nobody is more than {@link #MOST_ROUNDS} ahead
     */
    public record Bound(List<Message> run, boolean isByRounds) {}

    static TraceModel of(Lts paths, Alphabet alphabet, Limits limits) {
        Subsets subsets = new Subsets(new Gaps(paths, alphabet), alphabet.size());
        Digraph<Set<List<Gaps.Gap>>> graph = Digraph.of(List.of(Set.of(subsets.gaps.start())), subsets, limits);
        Lts.Builder builder = alphabet.builder("TRACE_MODEL");
        builder.action("beyond");
        Lts automaton = Minimisation.of(
                Automata.of(builder, graph, rows -> rows.stream().anyMatch(subsets.gaps::isEnd)), limits);
        return new TraceModel(
                automaton,
                IntStream.range(0, graph.size())
                        .filter(node -> graph.node(node).isEmpty())
                        .mapToObj(node -> new Bound(
                                alphabet.read(graph.pathTo(node, alphabet.labels())),
                                subsets.expanded <= MOST_STATES_IF_BOUNDED))
                        .findFirst());
    }

    /** Whether nothing is known of what may follow. */
    public boolean isBeyond(int state) {
        return automaton.graph().find(state, automaton.alphabet().size() - 1) >= 0;
    }

    /** The state after a message. Past the bound, all is allowed. */
    public int next(int state, int action) {
        return state != Automata.NOWHERE && isBeyond(state) ? state : Automata.next(automaton, state, action);
    }

    /** The subset construction. A set is past the bound as soon as one of its rows is, so that none is ever lost. */
    private static final class Subsets implements Digraph.Successors<Set<List<Gaps.Gap>>> {
        final Gaps gaps;
        final int beyond;
        boolean isBounded;
        int expanded;

        Subsets(Gaps gaps, int beyond) {
            this.gaps = gaps;
            this.beyond = beyond;
        }

        @Override
        public void of(Set<List<Gaps.Gap>> rows, ObjIntConsumer<Set<List<Gaps.Gap>>> edge) {
            if (rows.isEmpty()) {
                edge.accept(BEYOND, beyond);
                return;
            }
            expanded += rows.size();
            Map<Integer, Set<List<Gaps.Gap>>> targets = new TreeMap<>();
            rows.forEach(row ->
                    gaps.successors(row, (next, action) -> targets.computeIfAbsent(action, key -> new HashSet<>())
                            .add(next)));
            targets.forEach((action, next) -> {
                boolean isCut = (isBounded && expanded > MOST_STATES_IF_BOUNDED)
                        || next.stream().anyMatch(Subsets::repeatsTooOften);
                isBounded |= isCut;
                edge.accept(isCut ? BEYOND : next, action);
            });
        }

        private static boolean repeatsTooOften(List<Gaps.Gap> row) {
            Map<Gaps.Gap, Integer> counts = new HashMap<>();
            return row.size() > MOST_ROUNDS
                    && row.stream().anyMatch(gap -> counts.merge(gap, 1, Integer::sum) > MOST_ROUNDS);
        }
    }
}
