package org.choreogate.gate.fsp;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.gate.Mishap;
import org.choreogate.gate.result.Result;

/**
 * Checks the processes of an FSP file.
 *
 * @param target the process to check; without one, each composite or, in a file that has none, each primitive process
 * @param reduces false to explore the whole graph, and count it as LTSA does
 */
public record FspCheck(Optional<String> target, boolean reduces, boolean onlyDeadlock) {
    /** One result for each target, or a single one that says why the file is unusable. */
    public List<Result> check(String input, Limits limits) {
        try {
            FspFile file = FspFile.read(input, limits);
            List<TargetCheck> checks = new ArrayList<>();
            Requirements requirements = onlyDeadlock ? Requirements.none() : Requirements.of(file.compiler());
            List<Definition.Behaviour> targets = file.targets(target);
            for (Definition.Behaviour process : targets) {
                TargetCheck check = new TargetCheck(this, file, process, limits);
                check.run(requirements);
                checks.add(check);
            }
            if (target.isEmpty() && checks.stream().allMatch(TargetCheck::isCompiled)) {
                checks.get(checks.size() - 1).reportUnchecked(requirements);
            }
            return checks.stream().map(TargetCheck::result).toList();
        } catch (FspException e) {
            return List.of(Result.unusable(input, e.describe(input)));
        }
    }

    /** Why a check is not finished. */
    public static String describe(Limit limit) {
        return switch (limit) {
            case TIME -> "the time limit was reached; --time-limit raises it";
            case STATES -> "the limit on states was reached; --max-states raises it";
            case FINDINGS -> "the search stopped after its first errors; mend them and check again";
            case MEMORY -> Mishap.describe(new OutOfMemoryError());
        };
    }
}
