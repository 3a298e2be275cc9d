package org.choreogate.translator.chart.synthesis;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Digraph;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Minimisation;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.ChartException;
import org.choreogate.translator.chart.Charts;
import org.jspecify.annotations.Nullable;

/** Turns a negative scenario into the deterministic automaton of all the runs that it does not proscribe. */
public final class Constraints {
    private final Charts charts;
    private final Alphabet alphabet;
    private final Limits limits;

    /**
     * Looks for a section anywhere in a run, among the messages of the section's own alphabet.
     *
     * @param runs null for a section that is left out, and so never found
     */
    private record Matcher(@Nullable Lts runs, BitSet watched) {
        /** The states of all the attempts that are under way. One more begins with each message. */
        Set<Integer> next(Set<Integer> attempts, int action) {
            if (runs == null || !watched.get(action)) {
                return attempts;
            }
            return Stream.concat(Stream.of(0), attempts.stream())
                    .map(state -> Automata.next(runs, state, action))
                    .filter(state -> state != Automata.NOWHERE)
                    .collect(Collectors.toSet());
        }

        boolean completes(Set<Integer> attempts, int action) {
            return runs != null && watched.get(action) && attempts.stream().anyMatch(runs::isEnd);
        }
    }

    private record Scope(Set<Integer> after, boolean isInside, Set<Integer> until) {}

    /** @param alphabet has every message of the negative scenarios */
    public Constraints(Charts charts, Alphabet alphabet, Limits limits) {
        this.charts = charts;
        this.alphabet = alphabet;
        this.limits = limits;
    }

    public Lts of(Chart.Negative negative) {
        int proscribed = alphabet.numberOf(negative.proscribed().message());
        return Minimisation.of(
                negative instanceof Chart.FromStart simple
                        ? fromStart(simple, proscribed)
                        : afterUntil((Chart.AfterUntil) negative, proscribed),
                limits);
    }

    private Lts fromStart(Chart.FromStart negative, int proscribed) {
        Lts precondition = Unrolling.runsOf(negative.precondition(), charts, alphabet, negative.position(), limits);
        Digraph<Integer> graph = Digraph.of(
                List.of(0),
                (state, edge) -> {
                    for (int action = 0; action < alphabet.size(); action++) {
                        if (action != proscribed || state == Automata.NOWHERE || !precondition.isEnd(state)) {
                            edge.accept(Automata.next(precondition, state, action), action);
                        }
                    }
                },
                limits);
        return Automata.of(alphabet.builder(negative.name()), graph, state -> false);
    }

    /** The latest 'after' leaves the least room for an 'until', so it is the only one to follow. */
    private Lts afterUntil(Chart.AfterUntil negative, int proscribed) {
        Matcher after = matcher(negative.after());
        Matcher until = matcher(negative.until());
        if (until.watched().get(proscribed)) {
            throw new ChartException(
                    negative.until().position(), "the message under 'not' cannot also be in the alphabet of 'until'");
        }
        Digraph<Scope> graph = Digraph.of(
                List.of(new Scope(Set.of(), after.runs() == null, Set.of())),
                (scope, edge) -> {
                    for (int action = 0; action < alphabet.size(); action++) {
                        if (action != proscribed || !scope.isInside()) {
                            Set<Integer> opening = after.next(scope.after(), action);
                            Set<Integer> closing = until.next(scope.until(), action);
                            boolean opens = after.completes(opening, action);
                            boolean stays = scope.isInside() && !until.completes(closing, action);
                            edge.accept(
                                    new Scope(opening, opens || stays, stays && !opens ? closing : Set.of()), action);
                        }
                    }
                },
                limits);
        return Automata.of(alphabet.builder(negative.name()), graph, scope -> false);
    }

    private Matcher matcher(Chart.Section section) {
        BitSet watched = new BitSet();
        if (section.body().isEmpty()) {
            return new Matcher(null, watched);
        }
        Lts runs = Unrolling.runsOf(section.body(), charts, alphabet, section.position(), limits);
        if (runs.isEnd(0)) {
            throw new ChartException(section.position(), "every way through this section must have a message");
        }
        IntStream.range(0, runs.transitions()).map(runs::action).forEach(watched::set);
        IntStream.range(0, alphabet.size())
                .filter(action -> section.extension()
                        .contains(alphabet.messages().get(action).name()))
                .forEach(watched::set);
        return new Matcher(runs, watched);
    }
}
