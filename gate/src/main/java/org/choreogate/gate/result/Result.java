package org.choreogate.gate.result;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The outcome of checking one input.
 *
 * @param input the path as the user gave it
 * @param target the composite that was checked, for an FSP file
 * @param unfinished why the check is not complete, one sentence for each reason
 * @param error why the input could not be checked at all
 * @param excused the findings that a waiver or a baseline keeps from counting
 * @param changes how it differs from an old version, if it was compared with one
 */
public record Result(
        String input,
        Optional<String> target,
        List<Finding> findings,
        List<String> unfinished,
        Optional<String> error,
        List<Connection> connections,
        Stats stats,
        List<Excused> excused,
        Optional<List<Change>> changes) {
    public Result {
        findings = List.copyOf(findings);
        unfinished = List.copyOf(unfinished);
        connections = List.copyOf(connections);
        excused = List.copyOf(excused);
    }

    public Result(
            String input,
            Optional<String> target,
            List<Finding> findings,
            List<String> unfinished,
            Optional<String> error,
            List<Connection> connections,
            Stats stats) {
        this(input, target, findings, unfinished, error, connections, stats, List.of(), Optional.empty());
    }

    public static Result ofDeployment(
            String input, List<Finding> findings, List<String> unfinished, List<Connection> connections, Stats stats) {
        return new Result(input, Optional.empty(), findings, unfinished, Optional.empty(), connections, stats);
    }

    public static Result ofTarget(
            String input, String target, List<Finding> findings, List<String> unfinished, Stats stats) {
        return new Result(input, Optional.of(target), findings, unfinished, Optional.empty(), List.of(), stats);
    }

    /** The reason is one line, and starts with the file and line where there are any. */
    public static Result unusable(String input, String reason) {
        return new Result(input, Optional.empty(), List.of(), List.of(), Optional.of(reason), List.of(), Stats.NONE);
    }

    /** The result in which only these findings count, and in which those are excused too. */
    public Result judged(List<Finding> counting, List<Excused> others) {
        List<Finding> ordered = counting.stream().sorted(Finding::readingOrder).toList();
        List<Excused> all = Stream.concat(excused.stream(), others.stream()).toList();
        return new Result(input, target, ordered, unfinished, error, connections, stats, all, changes);
    }

    /** The result with what a comparison with an old version adds to it. */
    public Result compared(List<Change> differences, List<Finding> more, List<String> undecided) {
        return new Result(
                input,
                target,
                Stream.concat(findings.stream(), more.stream())
                        .sorted(Finding::readingOrder)
                        .toList(),
                Stream.concat(unfinished.stream(), undecided.stream()).toList(),
                error,
                connections,
                stats,
                excused,
                Optional.of(List.copyOf(differences)));
    }

    /** What reports call it. */
    public String title() {
        return target.isPresent() ? input + " " + target.get() : input;
    }

    public Verdict verdict() {
        return error.isPresent() ? Verdict.ERROR : Verdict.of(findings, unfinished.isEmpty());
    }
}
