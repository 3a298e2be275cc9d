package org.choreogate.gate.result;

import java.util.List;
import java.util.Optional;

/**
 * The outcome of checking one input.
 *
 * @param input the path as the user gave it
 * @param target the composite that was checked, for an FSP file
 * @param unfinished why the check is not complete, one sentence for each reason
 * @param error why the input could not be checked at all
 */
public record Result(
        String input,
        Optional<String> target,
        List<Finding> findings,
        List<String> unfinished,
        Optional<String> error,
        List<Connection> connections,
        Stats stats) {
    public Result {
        findings = List.copyOf(findings);
        unfinished = List.copyOf(unfinished);
        connections = List.copyOf(connections);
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

    public Verdict verdict() {
        return error.isPresent() ? Verdict.ERROR : Verdict.of(findings, unfinished.isEmpty());
    }
}
