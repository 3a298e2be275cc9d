package org.choreogate.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.contract.ContractException;
import org.choreogate.gate.Batch;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.Phrases;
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
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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
    /** The options that go only with others, each with those. */
    private static final Map<String, List<String>> NEEDS = Map.of(
            "--steps", List.of("--random"),
            "--out", List.of("--tests", "--random"),
            "--port", List.of("--against"),
            "--bind", List.of("--against"),
            "--timeout", List.of("--against"));

    private static final List<List<String>> CLASHES = List.of(
            List.of("--random", "--finding", "--tests"),
            List.of("--random", "--result", "--tests"),
            List.of("--random", "--finding", "--against"),
            List.of("--result", "--against"),
            List.of("--out", "--against"),
            List.of("--failures", "--tests"),
            List.of("--failures", "--against"));

    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A folder, an archive or a .bpel file.")
    List<String> paths;

    @Option(names = "--start", paramLabel = "PROCESS", description = "Only the conversation that this process begins.")
    @Nullable
    String start;

    @Option(
            names = "--random",
            paramLabel = "N",
            arity = "0..1",
            fallbackValue = "1",
            description = "Play this many conversations at random.")
    @Nullable
    Integer runs;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "The most steps of a random conversation (default: 1000).")
    int steps = 1000;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description =
                    "For random choices and correlation values. The default is 1; with --against it changes with the time.")
    @Nullable
    Long seed;

    @Option(names = "--finding", paramLabel = "FINGERPRINT", description = "Play the run of this finding.")
    @Nullable
    String fingerprint;

    @Option(
            names = "--result",
            paramLabel = "FILE",
            description = "Play the findings in this output of check --format json.")
    @Nullable
    Path result;

    @Option(names = "--tests", description = "Print conversations that cover every message transition, for replay.")
    boolean tests;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write the messages of --tests or --random to this file.")
    @Nullable
    Path logFile;

    @Option(names = "--against", paramLabel = "URL", description = "Play the tests against the service at this URL.")
    @Nullable
    URI url;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Where the open partners listen. The default is the port in their WSDL.")
    @Nullable
    Integer port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address that they listen on. The default is 127.0.0.1.")
    String bind = "127.0.0.1";

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = LimitOptions.Time.class,
            description = "How long a silent service is waited for. The default is 10s.")
    Duration timeout = Duration.ofSeconds(10);

    @Option(names = "--failures", description = CheckCommand.FAILURES)
    boolean failures;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, sarif, junit, markdown, github or html.")
    ReportFormat format = ReportFormat.TEXT;

    @Mixin
    LimitOptions limits;

    private final StringWriter log = new StringWriter();
    private volatile @Nullable Subject subject;
    private volatile @Nullable Account account;

    @Override
    public Integer call() throws InterruptedException {
        checkOptions();
        PrintWriter out = command.commandLine().getOut();
        PrintWriter err = command.commandLine().getErr();
        boolean printsLog = tests && url == null && logFile == null;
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
        if (outcome.error().isPresent() && format != ReportFormat.JSON) {
            return Main.refuse(err, outcome.error().get());
        }
        PrintWriter report = printsLog ? err : out;
        report.print(whole == null ? format.render(List.of(outcome), FailOn.ERROR, false) : whole.render(format));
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
                if (logFile != null) {
                    OutputFiles.write(logFile, log.toString());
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
        Subject.Choice choice = new Subject.Choice(paths, Optional.ofNullable(start), failures);
        if (fingerprint != null || result != null) {
            return Optional.of(
                    FindingReplay.run(choice, Optional.ofNullable(fingerprint), Optional.ofNullable(result), bounds));
        }
        Subject read = Subject.read(choice, url != null, bounds);
        if (url != null) {
            return Optional.of(LiveTests.run(
                    read,
                    new Target(url, bind, Optional.ofNullable(port), timeout),
                    seed == null ? Instant.now().getEpochSecond() : seed,
                    deadline,
                    bounds,
                    remark -> Main.complain(command.commandLine().getErr(), remark)));
        }
        if (tests) {
            return Optional.of(TestLog.write(read, seed(), log, bounds));
        }
        if (runs != null) {
            return Optional.of(RandomRuns.run(
                    read, runs, steps, seed(), logFile == null ? Optional.empty() : Optional.of(log), bounds));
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
                format == ReportFormat.TEXT
                        ? command.commandLine().getOut()
                        : command.commandLine().getErr(),
                System.console() == null);
        return Optional.of(Prompt.run(Objects.requireNonNull(subject), console, seed()));
    }

    private long seed() {
        return seed == null ? 1 : seed;
    }

    private void checkOptions() {
        Predicate<String> isGiven = command.commandLine().getParseResult()::hasMatchedOption;
        new TreeMap<>(NEEDS)
                .forEach((option, others) -> require(
                        !isGiven.test(option) || others.stream().anyMatch(isGiven),
                        option + " goes with " + Phrases.or(others)));
        for (List<String> clash : CLASHES) {
            List<String> given = clash.stream().filter(isGiven).toList();
            require(given.size() < 2, Phrases.and(given) + " do not go together");
        }
        require((runs == null || runs > 0) && steps > 0, "--random and --steps must be at least 1");
        require(port == null || (port >= 0 && port <= 0xFFFF), "--port must be from 0 to 65535");
        require(
                url == null
                        || (String.valueOf(url.getScheme()).matches("(?i)https?")
                                && url.getHost() != null
                                && url.getUserInfo() == null
                                && url.getPort() <= 0xFFFF),
                "--against needs a URL such as http://localhost:8080, without a user or password");
    }

    private void require(boolean holds, String complaint) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), complaint);
        }
    }
}
