package org.choreogate.cli;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.gate.simulation.live.Target;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What {@code simulate} is asked to do. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SimulateOptions {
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

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = {"--conversation", "--start"},
            paramLabel = "PROCESS",
            description = "Only the conversation that this process begins.")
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

    /** A running service remembers the correlation values of earlier tests, so it gets new ones. */
    long seed() {
        return seed != null ? seed : url == null ? 1 : Instant.now().getEpochSecond();
    }

    Optional<Target> target() {
        return Optional.ofNullable(url).map(address -> new Target(address, bind, Optional.ofNullable(port), timeout));
    }

    /** Whether the messages of the tests take standard output, so that the report must go elsewhere. */
    boolean printsLog() {
        return tests && url == null && logFile == null;
    }

    void check() {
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
