package org.choreogate.gate.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Gate;
import org.choreogate.gate.Inquiry;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.waiver.BaselineFile;

/**
 * Checks a deployment as {@code choreogate check} does.
 *
 * <pre>{@code
 * Result result = Choreogate.of(Path.of("src/main/bpel")).against(Path.of("released.zip")).check();
 * if (FailOn.ERROR.outcome(result).exitStatus() != 0) { ... }
 * }</pre>
 *
 * Instances are immutable, and each method that sets something returns a new one. Nothing is printed, and input that
 * cannot be used gives a result with the verdict {@code ERROR}, not an exception.
 */
public final class Choreogate {
    private final List<Path> paths;
    private final List<Path> oldPaths;
    private final Optional<Known> baseline;
    private final boolean failures;
    private final Duration timeLimit;

    private record Known(Path file, boolean writes) {}

    private Choreogate(
            List<Path> paths, List<Path> oldPaths, Optional<Known> baseline, boolean failures, Duration timeLimit) {
        this.paths = paths;
        this.oldPaths = oldPaths;
        this.baseline = baseline;
        this.failures = failures;
        this.timeLimit = timeLimit;
    }

    /** @param paths the folders, archives and process files of one deployment */
    public static Choreogate of(Path... paths) {
        return new Choreogate(List.of(paths), List.of(), Optional.empty(), false, Duration.ofMinutes(10));
    }

    /** Also finds what the deployment breaks for the partners of this old version. */
    public Choreogate against(Path... old) {
        return new Choreogate(paths, List.of(old), baseline, failures, timeLimit);
    }

    /** Lets only the findings count that this baseline lacks. */
    public Choreogate baseline(Path file) {
        return new Choreogate(paths, oldPaths, Optional.of(new Known(file, false)), failures, timeLimit);
    }

    /** Accepts all findings, and writes them to this baseline. */
    public Choreogate writeBaseline(Path file) {
        return new Choreogate(paths, oldPaths, Optional.of(new Known(file, true)), failures, timeLimit);
    }

    /** Whether any invoke and any assign may fail. The default is no. */
    public Choreogate failures(boolean possible) {
        return new Choreogate(paths, oldPaths, baseline, possible, timeLimit);
    }

    /** After this long the verdict is {@code INCONCLUSIVE}. The default is ten minutes. */
    public Choreogate timeLimit(Duration limit) {
        return new Choreogate(paths, oldPaths, baseline, failures, limit);
    }

    public Result check() throws InterruptedException {
        return run(inquiry());
    }

    /** Checks, and writes {@code index.html} and a report for each partner organization into the folder. */
    public Result report(Path folder) throws InterruptedException {
        Inquiry inquiry = inquiry();
        return inquiry.report(run(inquiry), folder, Limits.none().withTime(timeLimit));
    }

    private Inquiry inquiry() {
        return new Inquiry(texts(paths), texts(oldPaths), failures);
    }

    private Result run(Inquiry inquiry) throws InterruptedException {
        try {
            BaselineFile known = baseline.isPresent()
                    ? new BaselineFile(baseline.get().file(), baseline.get().writes())
                    : null;
            List<Result> results = new ArrayList<>();
            new Batch(Limits.none(), timeLimit).run(List.of(inquiry.job(true)), results::add);
            if (known != null) {
                results.replaceAll(known::apply);
                known.close(results);
            }
            return results.get(0);
        } catch (UnusableInputException e) {
            return Result.unusable(Gate.name(texts(paths)), String.valueOf(e.getMessage()));
        }
    }

    private static List<String> texts(List<Path> paths) {
        return paths.stream().map(Path::toString).toList();
    }
}
