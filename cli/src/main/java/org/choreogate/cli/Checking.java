package org.choreogate.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.gate.Batch;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.waiver.BaselineFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command that gives verdicts mixes in: its limits, its output and its exit status. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Checking {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "FORMAT[=FILE]",
            converter = Outputs.Converter.class,
            completionCandidates = Outputs.Labels.class,
            description = "One of ${COMPLETION-CANDIDATES}; text is the default. Repeat it with files for several.")
    List<Outputs.Output> formats = new ArrayList<>();

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "The mildest finding that gives status 1: error (the default), warning, note or never.")
    FailOn failOn = FailOn.ERROR;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Let only the findings count that are not in this file.")
    @Nullable
    Path baselineFile;

    @Option(names = "--write-baseline", description = "Write all findings to the file of --baseline, and accept them.")
    boolean writesBaseline;

    @Mixin
    LimitOptions limits;

    @Option(
            names = {"-v", "--verbose"},
            description = "List every partner link, decision and assumption, and draw the traces of notes.")
    boolean verbose;

    private final List<Result> results = new ArrayList<>();

    /** Runs the jobs in parallel, prints their results in order, and returns the exit status. */
    int run(List<Batch.Job> jobs) throws InterruptedException {
        return run(jobs, result -> result);
    }

    /** @param last what to do with each result before it is printed, once it is known which findings count */
    int run(List<Batch.Job> jobs, UnaryOperator<Result> last) throws InterruptedException {
        PrintWriter err = command.commandLine().getErr();
        Outputs outputs = new Outputs(formats, command);
        if (writesBaseline && baselineFile == null) {
            throw new ParameterException(command.commandLine(), "--write-baseline needs --baseline FILE");
        }
        try {
            BaselineFile baseline = baselineFile == null ? null : new BaselineFile(baselineFile, writesBaseline);
            try (ProgressLine progress = ProgressLine.start(err)) {
                limits.batch(progress)
                        .run(
                                jobs,
                                result -> progress.interject(() -> print(
                                        last.apply(baseline == null ? result : baseline.apply(result)),
                                        outputs.printed)));
            }
            if (results.isEmpty()) {
                return Main.refuse(err, "there was nothing to check");
            }
            if (outputs.printed == ReportFormat.TEXT && jobs.size() > 1) {
                printTally();
            }
            outputs.finish(results, failOn, verbose, command.commandLine().getOut());
            if (baseline != null) {
                baseline.close(results).ifPresent(remark -> Main.complain(err, remark));
            }
        } catch (UnusableInputException e) {
            return Main.refuse(err, String.valueOf(e.getMessage()));
        }
        return Collections.max(results.stream().map(failOn::outcome).toList()).exitStatus();
    }

    private void print(Result result, ReportFormat format) {
        PrintWriter out = command.commandLine().getOut();
        results.add(result);
        if (result.error().isPresent() && format != ReportFormat.JSON) {
            Main.complain(command.commandLine().getErr(), result.error().get());
        }
        if (format.isStream() && (result.error().isEmpty() || format != ReportFormat.TEXT)) {
            out.print(format.render(List.of(result), failOn, verbose));
        }
        out.flush();
    }

    private void printTally() {
        Map<Verdict, Integer> tally = new EnumMap<>(Verdict.class);
        results.forEach(result -> tally.merge(result.verdict(), 1, Integer::sum));
        StringJoiner verdicts = new StringJoiner(", ");
        for (Map.Entry<Verdict, Integer> entry : tally.entrySet()) {
            verdicts.add(entry.getValue() + " " + entry.getKey().label());
        }
        command.commandLine().getOut().println(PlainText.count(results.size(), "result") + ": " + verdicts);
    }
}
