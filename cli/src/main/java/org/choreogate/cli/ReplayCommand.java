package org.choreogate.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.choreogate.conformance.Options;
import org.choreogate.gate.Batch;
import org.choreogate.gate.monitor.Replay;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = "Check recorded SOAP traffic against a deployment and its contracts.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  choreogate replay wsdl-samples/async-order traffic.jsonl",
            "  choreogate replay --validate --unobserved warehouse monitor.json traffic.jsonl.gz",
            "",
            Main.EXIT_STATUSES
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReplayCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(
            index = "0",
            paramLabel = "PATH",
            description = "A folder, an archive, a .bpel file, or a monitor file (.json).")
    String path;

    @Parameters(index = "1", paramLabel = "LOG", description = "The traffic as JSON lines, or - for standard input.")
    String log;

    @Option(names = "--validate", description = "Validate bodies against their schemas.")
    boolean validate;

    @Option(
            names = "--unobserved",
            paramLabel = "SERVICE",
            description = "A service, or SERVICE/OPERATION, whose traffic the recording lacks.")
    List<String> unobserved = new ArrayList<>();

    @Option(names = "--ode", description = "The traffic is Apache ODE's, whose messages may overtake each other.")
    boolean ode;

    @Option(names = "--payloads", description = "Show the offending envelope in each finding.")
    boolean payloads;

    @Option(
            names = "--max-conversations",
            paramLabel = "N",
            description = "How many conversations are kept at once (default: 1000000).")
    int conversations = 1_000_000;

    @Mixin
    Checking checking = new Checking();

    @Override
    public Integer call() throws InterruptedException {
        if (conversations < 1) {
            throw new ParameterException(command.commandLine(), "--max-conversations must be at least 1");
        }
        Options options = Options.DEFAULT
                .withValidate(validate)
                .withPayloads(payloads)
                .withUnobserved(Set.copyOf(unobserved))
                .withMaxConversations(conversations)
                .withIdleTimeout(Duration.ofDays(36_500));
        Consumer<String> remarks = remark -> Main.complain(command.commandLine().getErr(), remark);
        return checking.run(List.of(
                new Batch.Job(path, limits -> List.of(new Replay(options, ode, remarks).run(path, log, limits)))));
    }
}
