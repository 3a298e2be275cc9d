package org.choreogate.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.monitor.MonitorInput;
import org.choreogate.routes.proxy.Addresses;
import org.choreogate.routes.proxy.StandaloneProxy;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.proxy.Upstreams;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "proxy",
        description = "Forward live SOAP traffic, and hold it to the model of a deployment.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Findings go to standard output, one line of JSON each.",
            "",
            "Examples:",
            "  choreogate proxy wsdl-samples/async-order --port 8000 --upstream http://localhost:8080"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ProxyCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "PATH", description = "A deployment, or its monitor file.")
    String path;

    @Option(
            names = "--port",
            required = true,
            paramLabel = "N",
            description = "The port to listen on; 0 for a free one.")
    int port;

    @Option(
            names = "--upstream",
            required = true,
            paramLabel = "[SERVICE=]URL",
            description = "Where requests go, keeping their path. Repeat it for services that run elsewhere.")
    List<String> upstreams;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address to listen on. The default is 127.0.0.1.")
    String bind = "127.0.0.1";

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description = "Where others reach the proxy, if a load balancer or NAT stands before it.")
    @Nullable
    String publicUrl;

    @Option(
            names = "--caller",
            paramLabel = "URL",
            description = "Bring callbacks through the proxy when their wsa:ReplyTo lies under this address.")
    List<String> callers = new ArrayList<>();

    @Option(names = "--enforce", description = "Answer a violating or unreadable message with a SOAP fault.")
    boolean enforce;

    @Option(names = "--record", paramLabel = "FILE", description = "Append the messages to this file, for replay.")
    @Nullable
    Path record;

    @Option(names = "--metrics-port", paramLabel = "N", description = "Serve /metrics for Prometheus on this port.")
    @Nullable
    Integer metricsPort;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = LimitOptions.Time.class,
            description = "How long an upstream may stay silent. The default is 5m.")
    @Nullable
    Duration timeout;

    @Option(
            names = "--unobserved",
            paramLabel = "SERVICE",
            description = "A service, or SERVICE/OPERATION, whose traffic may go around the proxy.")
    List<String> unobserved = new ArrayList<>();

    @Option(names = "--validate", description = "Validate bodies against their schemas.")
    boolean validate;

    @Option(names = "--payloads", description = "Show the offending envelope in each finding.")
    boolean payloads;

    @Option(
            names = "--max-body",
            paramLabel = "MB",
            description = "How much of a body is read, as sent and once inflated. The default is 4.")
    int maxBody = 4;

    @Option(
            names = "--max-conversations",
            paramLabel = "N",
            description = "How many conversations are kept at once. The default is 100000.")
    int maxConversations = 100_000;

    @Mixin
    TlsOptions tls;

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter err = command.commandLine().getErr();
        try {
            StandaloneProxy proxy = start(err);
            Runtime.getRuntime().addShutdownHook(new Thread(proxy::close));
        } catch (IOException | IllegalArgumentException | UnusableInputException e) {
            return Main.refuse(err, String.valueOf(e.getMessage()));
        }
        Thread.currentThread().join();
        return 0;
    }

    private StandaloneProxy start(PrintWriter err) throws IOException, UnusableInputException {
        if (maxBody < 1 || maxBody > 1024 || maxConversations < 1) {
            throw new IllegalArgumentException("--max-body must be from 1 to 1024, and --max-conversations at least 1");
        }
        Options options = Options.DEFAULT
                .withEnforce(enforce)
                .withValidate(validate)
                .withPayloads(payloads)
                .withUnobserved(Set.copyOf(unobserved))
                .withMaxBodyBytes(maxBody << 20)
                .withMaxConversations(maxConversations);
        Consumer<String> notices = notice -> Main.complain(err, notice);
        MonitorModel model = MonitorInput.read(path, options, Limits.none(), notices, notices);
        StandaloneProxy.Settings settings = new StandaloneProxy.Settings(
                tls.listener(bind, port),
                tls.secure(timeout == null ? Transport.DEFAULT : Transport.DEFAULT.withTimeout(timeout)),
                Upstreams.parse(upstreams, callers, model.services()),
                Optional.ofNullable(publicUrl).map(Addresses::base),
                Optional.ofNullable(record),
                Optional.ofNullable(metricsPort));
        return StandaloneProxy.start(
                model, options, settings, command.commandLine().getOut(), notices);
    }
}
