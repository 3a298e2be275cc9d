package org.choreogate.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.choreogate.routes.Gateway;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.Addresses;
import org.choreogate.routes.traffic.TrafficSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Run the gateway, which knows what is live in each environment and admits or blocks changes.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  choreogate serve --port 8080 --data /var/lib/choreogate",
            "  choreogate serve --port 8080 --data data --hand-on test=/opt/ode/WEB-INF/processes --unpack",
            "",
            "The first start writes a token to DIR/admin.token."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Option(names = "--port", required = true, paramLabel = "N", description = "0 takes any free port.")
    int port;

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "Holds the database and the inbox.")
    Path data;

    @Option(
            names = "--database",
            paramLabel = "URL",
            defaultValue = "${env:CHOREOGATE_DATABASE}",
            description = "A jdbc:postgresql: URL, in place of the embedded database. Also CHOREOGATE_DATABASE.")
    @Nullable
    String database;

    @Option(
            names = "--hand-on",
            paramLabel = "[ENV=]TARGET",
            description = "The folder or Camel endpoint that gets admitted archives. {env} stands for the environment.")
    List<String> handOn = new ArrayList<>();

    @Option(names = "--unpack", description = "Hand each archive on as a folder of its files, as Apache ODE wants it.")
    boolean unpack;

    @Option(
            names = "--webhook",
            paramLabel = "URL",
            description = "Gets each verdict and violation, signed if CHOREOGATE_WEBHOOK_SECRET is set.")
    List<String> webhooks = new ArrayList<>();

    @Option(
            names = "--workers",
            paramLabel = "N",
            converter = LimitOptions.Count.class,
            description = "How many changes are judged at once. The default is half the cores, and at least 2.")
    long workers = GatewaySettings.Bounds.DEFAULT.workers();

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            converter = LimitOptions.Time.class,
            description = "A change that takes longer to judge is inconclusive. The default is 2m.")
    Duration timeLimit = GatewaySettings.Bounds.DEFAULT.timeLimit();

    @Option(
            names = "--max-states",
            paramLabel = "N",
            converter = LimitOptions.Count.class,
            description = "So is one with more states in a search. The default is 20000000.")
    long maxStates = GatewaySettings.Bounds.DEFAULT.maxStates();

    @Option(
            names = "--max-upload",
            paramLabel = "MB",
            converter = LimitOptions.Count.class,
            description = "The largest upload. The default is 32, and the most 512.")
    long maxUpload = GatewaySettings.Bounds.DEFAULT.maxUploadBytes() >> 20;

    @Option(
            names = "--upstream",
            paramLabel = "[ENV=]URL",
            description = "The environment's engine. Its services are then monitored at /services/ENV/.")
    List<String> upstreams = new ArrayList<>();

    @Option(names = "--forward-unknown", description = "Also forward paths that no live deployment's WSDL names.")
    boolean forwardUnknown;

    @Mixin
    ProxyOptions proxying;

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter err = command.commandLine().getErr();
        Gateway gateway;
        try {
            gateway = Gateway.start(settings());
        } catch (FileSystemException e) {
            return Main.refuse(err, e.getFile() + ": cannot be written");
        } catch (IOException | IllegalArgumentException e) {
            return Main.refuse(err, String.valueOf(e.getMessage()));
        }
        Runtime.getRuntime().addShutdownHook(new Thread(gateway::close));
        if (!Submission.keepsTokensPrivate(gateway.address())) {
            Main.complain(err, "without --tls-cert or TLS in front of it, tokens cross the network unencrypted");
        }
        err.println("Listening on " + gateway.address() + "; the admin token is in " + data.resolve("admin.token"));
        new CountDownLatch(1).await();
        return 0;
    }

    private GatewaySettings settings() throws IOException {
        if (port < 0 || port > 0xFFFF || workers > 1024 || maxUpload > 512) {
            throw new IllegalArgumentException("--port goes up to 65535, --workers to 1024 and --max-upload to 512");
        }
        return new GatewaySettings(
                proxying.listener(port),
                data,
                Optional.ofNullable(database),
                new GatewaySettings.Bounds((int) workers, timeLimit, maxStates, maxUpload << 20),
                new GatewaySettings.Outputs(
                        PerEnvironment.parse(handOn),
                        unpack,
                        webhooks.stream().map(ServeCommand::webhook).toList(),
                        Optional.ofNullable(System.getenv("CHOREOGATE_WEBHOOK_SECRET"))
                                .filter(secret -> !secret.isEmpty())),
                new TrafficSettings(
                        PerEnvironment.parse(upstreams),
                        proxying.callers.stream().map(Addresses::base).toList(),
                        forwardUnknown,
                        proxying.publicAddress(),
                        proxying.monitor(),
                        proxying.transport(),
                        proxying.publisher()));
    }

    private static URI webhook(String url) {
        return Addresses.parse(url)
                .orElseThrow(() -> new IllegalArgumentException("--webhook needs an http or https URL"));
    }
}
