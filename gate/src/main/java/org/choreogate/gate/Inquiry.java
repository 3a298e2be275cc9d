package org.choreogate.gate;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.adaptation.Drift;
import org.choreogate.gate.change.Comparison;
import org.choreogate.gate.page.Reports;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.waiver.Policy;

/** A check as a user asks for it: of files, perhaps against an old version, and under their {@code choreogate.yaml}. */
public final class Inquiry {
    private final List<String> paths;
    private final List<String> oldPaths;
    private final boolean failures;
    private volatile Optional<Deployment> kept = Optional.empty();

    /**
     * @param paths folders, archives and process files, as the user spelled them
     * @param oldPaths those of the old version, or none
     * @param failures whether any invoke and any assign may fail
     */
    public Inquiry(List<String> paths, List<String> oldPaths, boolean failures) {
        this.paths = List.copyOf(paths);
        this.oldPaths = List.copyOf(oldPaths);
        this.failures = failures;
    }

    /** @param keep whether to hold on to the deployment, for {@link #report} */
    public Batch.Job job(boolean keep) {
        return new Batch.Job(Gate.name(paths), limits -> List.of(run(limits, keep)));
    }

    Result run(Limits limits, boolean keep) {
        String name = Gate.name(paths);
        try {
            Deployment deployment = Gate.read(paths);
            Policy policy = new Policy(deployment);
            Deployment old = oldPaths.isEmpty() ? null : Gate.read(oldPaths);
            kept = keep ? Optional.of(deployment) : Optional.empty();
            Result result = Gate.check(name, deployment, process -> true, failures, limits);
            if (old != null) {
                result = Comparison.of(old, deployment, result, limits);
                result = result.compared(result.changes().orElseThrow(), Drift.between(old, deployment), List.of());
            }
            return policy.isEmpty() ? result : policy.apply(result, LocalDate.now(ZoneOffset.UTC));
        } catch (UnusableInputException e) {
            return Result.unusable(name, String.valueOf(e.getMessage()));
        }
    }

    /** Writes the reports on the result of its job. Returns that, or the reason why there are none. */
    public Result report(Result result, Path folder, Limits limits) {
        if (result.error().isPresent()) {
            return result;
        }
        try {
            Deployment deployment = kept.orElseThrow(() -> new UnusableInputException(result.input()
                    + ": was not read, so there are no reports: " + String.join("; ", result.unfinished())));
            new Reports(deployment, result, failures, Optional.empty(), limits).writeTo(folder);
            return result;
        } catch (UnusableInputException e) {
            return Result.unusable(result.input(), String.valueOf(e.getMessage()));
        }
    }
}
