package org.choreogate.cli;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.choreogate.gate.Batch;
import org.choreogate.gate.report.JsonReport;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.report.TextReport;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command that gives verdicts mixes in: its limits, its output and its exit status. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Checking {
    enum Format {
        TEXT,
        JSON
    }

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), or json for one line a result.")
    Format format = Format.TEXT;

    @Mixin
    LimitOptions limits;

    @Option(
            names = {"-v", "--verbose"},
            description = "List every partner link, decision and assumption, and draw the traces of notes.")
    boolean verbose;

    private final EnumMap<Verdict, Integer> tally = new EnumMap<>(Verdict.class);

    /** Runs the jobs in parallel, prints their results in order, and returns the exit status. */
    int run(List<Batch.Job> jobs) throws InterruptedException {
        try (ProgressLine progress = ProgressLine.start(command.commandLine().getErr())) {
            limits.batch(progress).run(jobs, result -> progress.interject(() -> print(result)));
        }
        if (tally.isEmpty()) {
            return Main.refuse(command.commandLine().getErr(), "there was nothing to check");
        }
        if (format == Format.TEXT && jobs.size() > 1) {
            printTally();
        }
        return Collections.max(tally.keySet()).exitStatus();
    }

    private void print(Result result) {
        PrintWriter out = command.commandLine().getOut();
        tally.put(result.verdict(), tally.getOrDefault(result.verdict(), 0) + 1);
        if (format == Format.JSON) {
            out.print(JsonReport.of(result));
        } else if (result.error().isPresent()) {
            Main.refuse(command.commandLine().getErr(), result.error().get());
        } else {
            out.print(TextReport.of(result, verbose));
        }
        out.flush();
    }

    private void printTally() {
        StringJoiner verdicts = new StringJoiner(", ");
        int results = 0;
        for (Map.Entry<Verdict, Integer> entry : tally.entrySet()) {
            verdicts.add(entry.getValue() + " " + entry.getKey().label());
            results += entry.getValue();
        }
        command.commandLine().getOut().println(PlainText.count(results, "result") + ": " + verdicts);
    }
}
