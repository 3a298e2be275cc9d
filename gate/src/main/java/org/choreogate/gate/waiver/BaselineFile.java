package org.choreogate.gate.waiver;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Result;
import org.jspecify.annotations.Nullable;

/** One run's use of a baseline: either it is held to the file, or it accepts all its findings and writes them there. */
public final class BaselineFile {
    private final Path file;
    private final @Nullable Baseline known;

    /**
     * Reads the file, also one that is to be written, so that a mistyped name destroys nothing else.
     *
     * @throws UnusableInputException if it is no baseline, or is missing and not to be written
     */
    public BaselineFile(Path file, boolean writes) throws UnusableInputException {
        this.file = file;
        Baseline read = writes && file.toFile().length() == 0 ? null : Baseline.read(file);
        known = writes ? null : read;
    }

    public Result apply(Result result) {
        return (known == null ? Baseline.of(result) : known).apply(result);
    }

    /**
     * Writes the file if that was asked for, unless an input was unusable and its findings would be lost.
     *
     * @param results all that {@link #apply} has returned
     * @return what the user should be told
     */
    public Optional<String> close(List<Result> results) throws UnusableInputException {
        if (results.stream().anyMatch(result -> result.error().isPresent())) {
            return known == null ? Optional.of("the baseline was not written") : Optional.empty();
        }
        if (known == null) {
            OutputFiles.write(file, Baseline.text(results));
            return Optional.of("wrote the baseline " + file);
        }
        return known.unusedEntries() == 0
                ? Optional.empty()
                : Optional.of("the baseline has " + PlainText.count(known.unusedEntries(), "finding")
                        + " that this check did not make; --write-baseline drops what has been mended");
    }
}
