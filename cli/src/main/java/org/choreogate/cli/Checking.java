package org.choreogate.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import org.choreogate.gate.report.JsonReport;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.report.TextReport;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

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

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            converter = Time.class,
            description = "Give up on an input after this long, as in 90, 90s, 10m or 1h. The default is 10m.")
    Duration timeLimit = Duration.ofMinutes(10);

    @Option(
            names = "--max-states",
            paramLabel = "N",
            description = "Give up on a search at this many states. The default is as many as the memory holds.")
    long maxStates = Long.MAX_VALUE;

    @Option(
            names = {"-v", "--verbose"},
            description = "List every partner link, decision and assumption.")
    boolean verbose;

    private final EnumMap<Verdict, Integer> tally = new EnumMap<>(Verdict.class);

    /** Runs the jobs in parallel, prints their results in order, and returns the exit status. */
    int run(List<Batch.Job> jobs) throws InterruptedException {
        if (maxStates < 1) {
            throw new ParameterException(command.commandLine(), "--max-states must be at least 1");
        }
        try (ProgressLine progress = ProgressLine.start(command.commandLine().getErr())) {
            Limits limits = Limits.none().withStates(maxStates).withProgress(progress);
            new Batch(limits, timeLimit).run(jobs, result -> progress.interject(() -> print(result)));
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

    static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Matcher time = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h|)").matcher(text);
            if (!time.matches() || Double.parseDouble(time.group(1)) == 0) {
                throw new TypeConversionException("'" + text + "' is not a time above zero, such as 90s, 10m or 1h");
            }
            long unit =
                    switch (time.group(2)) {
                        case "ms" -> 1;
                        case "m" -> 60_000;
                        case "h" -> 3_600_000;
                        default -> 1_000;
                    };
            return Duration.ofMillis((long) Math.ceil(Double.parseDouble(time.group(1)) * unit));
        }
    }
}
