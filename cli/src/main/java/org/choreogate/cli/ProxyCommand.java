package org.choreogate.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Service;
import org.choreogate.gate.monitor.MonitorInput;
import org.choreogate.routes.adapt.WatchedFiles;
import org.choreogate.routes.proxy.StandaloneProxy;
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

    @Option(names = "--record", paramLabel = "FILE", description = "Append the messages to this file, for replay.")
    @Nullable
    Path record;

    @Option(names = "--metrics-port", paramLabel = "N", description = "Serve /metrics for Prometheus on this port.")
    @Nullable
    Integer metricsPort;

    @Mixin
    ProxyOptions proxying;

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
        Options options = proxying.monitor();
        Consumer<String> notices = notice -> Main.complain(err, notice);
        MonitorModel model = MonitorInput.read(path, options, Limits.none(), notices, notices);
        Optional<WatchedFiles> adaptations = MonitorInput.isMonitorFile(path)
                ? Optional.empty()
                : Optional.of(new WatchedFiles(Path.of(path), notices));
        List<Service> services = new ArrayList<>(model.services());
        adaptations.ifPresent(files -> services.addAll(files.targets()));
        StandaloneProxy.Settings settings = new StandaloneProxy.Settings(
                proxying.listener(port),
                proxying.transport(),
                Upstreams.parse(upstreams, proxying.callers, services),
                proxying.publicAddress(),
                Optional.ofNullable(record),
                Optional.ofNullable(metricsPort),
                adaptations,
                proxying.publisher());
        // The command's own writer would hide a full disk, and lose the findings.
        return StandaloneProxy.start(
                model, options, settings, new FileOutputStream(FileDescriptor.out).getChannel(), notices);
    }
}
