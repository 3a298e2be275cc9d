package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.checker.lts.Network;

/** Answers a question about a network. */
public final class Search {
    /** A way to search. It returns the actions that can happen, if it knows them. */
    interface Method {
        Optional<BitSet> run(Findings findings, Meter meter);
    }

    private Search() {}

    /** Uses every reduction that keeps the answer. */
    public static Outcome reduced(Network network, Question question, Limits limits) {
        return by((findings, meter) -> new Strategy(findings, meter).run(), network, question, limits);
    }

    /** Explores the whole graph on all cores, counts it as LTSA does, and gives shortest runs. */
    public static Outcome unreduced(Network network, Question question, Limits limits) {
        int threads = Runtime.getRuntime().availableProcessors();
        return by(
                (findings, meter) -> {
                    BitSet possible = new FullSearch(findings, meter, threads).run();
                    meter.countAsOne(findings.ends());
                    return Optional.of(possible);
                },
                network,
                question,
                limits);
    }

    static Outcome by(Method method, Network network, Question question, Limits limits) {
        Meter meter = new Meter(limits);
        try {
            return answer(method, new Numbering(network), question, meter);
        } catch (OutOfMemoryError error) {
            return new Outcome(
                    List.of(), Optional.of(Limit.MEMORY), meter.states(), meter.transitions(), Optional.empty());
        }
    }

    private static Outcome answer(Method method, Numbering numbering, Question question, Meter meter) {
        List<String> names = new ArrayList<>(new TreeSet<>(question.progress().keySet()));
        List<IntSet> progress = new ArrayList<>();
        for (String name : names) {
            progress.add(numbering.actions(question.progress().getOrDefault(name, Set.of())));
        }
        Findings findings = new Findings(
                numbering.tables, new Goal(numbering.actions(question.watched()), progress, question.errors()));
        Optional<BitSet> possible = Optional.empty();
        Optional<Limit> stoppedBy = Optional.empty();
        try {
            possible = method.run(findings, meter);
        } catch (LimitReached reached) {
            stoppedBy = Optional.of(reached.limit());
        } catch (OutOfMemoryError error) {
            stoppedBy = Optional.of(Limit.MEMORY);
        }
        List<Witness> witnesses = new ArrayList<>();
        for (Findings.Found found : findings.all()) {
            witnesses.add(witness(found, numbering, names));
        }
        return new Outcome(
                witnesses,
                stoppedBy,
                meter.states(),
                meter.transitions(),
                possible.map(actions -> numbering.labelSet(IntArrayList.toList(actions.stream()))));
    }

    private static Witness witness(Findings.Found found, Numbering numbering, List<String> progressNames) {
        if (found instanceof Findings.Failure failure) {
            return new Witness.Failure(numbering.run(found.trail(), IntList.of(failure.action())), failure.component());
        }
        if (found instanceof Findings.Occurrence occurrence) {
            return new Witness.Occurrence(numbering.run(found.trail(), IntList.of(occurrence.action())));
        }
        Witness.Run run = numbering.run(found.trail(), IntList.of());
        return found instanceof Findings.Starvation starvation
                ? new Witness.Starvation(
                        run, progressNames.get(starvation.progress()), numbering.labelSet(starvation.recurring()))
                : new Witness.Deadlock(run);
    }
}
