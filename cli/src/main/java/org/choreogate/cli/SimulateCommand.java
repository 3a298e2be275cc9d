package org.choreogate.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.contract.ContractException;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Gate;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.simulation.Account;
import org.choreogate.gate.simulation.FindingReplay;
import org.choreogate.gate.simulation.LiveTests;
import org.choreogate.gate.simulation.Prompt;
import org.choreogate.gate.simulation.RandomRuns;
import org.choreogate.gate.simulation.Subject;
import org.choreogate.gate.simulation.TestLog;
import org.choreogate.gate.simulation.live.Target;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "simulate",
        description = "Step through a conversation, generate tests, or play them against a running service.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate simulate wsdl-samples/travel-booking",
            "  choreogate simulate wsdl-samples/travel-booking --random 3 --seed 7",
            "  choreogate simulate wsdl-samples/marketplace-no-reply --result result.json",
            "  choreogate simulate wsdl-samples/travel-booking --tests > tests.jsonl",
            "  choreogate simulate shop.bpel --against http://localhost:8080 --port 9000",
            "",
            Main.EXIT_STATUSES
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SimulateCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A folder, an archive or a .bpel file.")
    List<String> paths;

    @Mixin
    SimulateOptions options;

    @Mixin
    LimitOptions limits;

    private final StringWriter log = new StringWriter();
    private volatile @Nullable Subject subject;
    private volatile @Nullable Account account;

    @Override
    public Integer call() throws InterruptedException {
        options.check();
        PrintWriter out = command.commandLine().getOut();
        PrintWriter err = command.commandLine().getErr();
        boolean printsLog = options.printsLog();
        List<Result> results = new ArrayList<>();
        limits.batch(states -> {})
                .run(
                        List.of(new Batch.Job(Gate.name(paths), bounds -> List.of(attempt(() -> simulate(bounds))))),
                        results::add);
        Result outcome = subject == null ? results.get(0) : attempt(this::prompt);
        Account whole = account;
        if (whole != null && printsLog) {
            out.print(log);
        }
        if (outcome.error().isPresent() && options.format != ReportFormat.JSON) {
            return Main.refuse(err, outcome.error().get());
        }
        PrintWriter report = printsLog ? err : out;
        report.print(
                whole == null
                        ? options.format.render(List.of(outcome), FailOn.ERROR, false)
                        : whole.render(options.format));
        report.flush();
        return outcome.verdict().exitStatus();
    }

    private interface Work {
        Optional<Account> run() throws UnusableInputException, IOException, InterruptedException;
    }

    private Result attempt(Work work) {
        List<String> unfinished = List.of();
        try {
            Optional<Account> done = work.run();
            if (done.isPresent()) {
                if (options.logFile != null) {
                    OutputFiles.write(options.logFile, log.toString());
                }
                account = done.get();
                return done.get().result();
            }
        } catch (UnusableInputException | ContractException | IOException e) {
            return Result.unusable(Gate.name(paths), String.valueOf(e.getMessage()));
        } catch (LimitReached e) {
            unfinished = List.of(FspCheck.describe(e.limit()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            unfinished = List.of(FspCheck.describe(Limit.TIME));
        }
        return Result.ofDeployment(Gate.name(paths), List.of(), unfinished, List.of(), Stats.NONE);
    }

    /** Empty if the user is to be prompted, for which there is no time limit. */
    private Optional<Account> simulate(Limits bounds) throws UnusableInputException, IOException, InterruptedException {
        Instant deadline = Instant.now().plus(limits.timeLimit);
        Subject.Choice choice = new Subject.Choice(paths, Optional.ofNullable(options.start), options.failures);
        if (options.fingerprint != null || options.result != null) {
            return Optional.of(FindingReplay.run(
                    choice, Optional.ofNullable(options.fingerprint), Optional.ofNullable(options.result), bounds));
        }
        Optional<Target> target = options.target();
        Subject read = Subject.read(choice, target.isPresent(), bounds);
        if (target.isPresent()) {
            return Optional.of(LiveTests.run(
                    read,
                    target.get(),
                    options.seed(),
                    deadline,
                    bounds,
                    remark -> Main.complain(command.commandLine().getErr(), remark)));
        }
        if (options.tests) {
            return Optional.of(TestLog.write(read, options.seed(), log, bounds));
        }
        if (options.runs != null) {
            return Optional.of(RandomRuns.run(
                    read,
                    options.runs,
                    options.steps,
                    options.seed(),
                    options.logFile == null ? Optional.empty() : Optional.of(log),
                    bounds));
        }
        subject = read;
        return Optional.empty();
    }

    /** Beside a result for a program, the dialogue goes to standard error. */
    @SuppressWarnings(
            "SystemConsoleNull") // Java 17 has no other test, and a wrong guess only loses the echo and the stop at a
    // mistake.
    private Optional<Account> prompt() throws UnusableInputException, IOException {
        Prompt.Console console = new Prompt.Console(
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)),
                options.format == ReportFormat.TEXT
                        ? command.commandLine().getOut()
                        : command.commandLine().getErr(),
                System.console() == null);
        return Optional.of(Prompt.run(Objects.requireNonNull(subject), console, options.seed()));
    }
}
