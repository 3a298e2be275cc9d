package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.choreogate.routes.Gateway;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.traffic.TrafficSettings;

/** A real gateway in the test's JVM, on a free port of the loopback interface. */
record TestGateway(Gateway gateway, Api admin, Path data) implements AutoCloseable {
    static final GatewaySettings.Outputs NO_OUTPUTS =
            new GatewaySettings.Outputs(PerEnvironment.NONE, false, List.of(), Optional.empty());

    static TestGateway start(Path data) throws IOException {
        return start(data, Optional.empty(), GatewaySettings.Bounds.DEFAULT, NO_OUTPUTS);
    }

    static TestGateway start(
            Path data, Optional<String> database, GatewaySettings.Bounds bounds, GatewaySettings.Outputs outputs)
            throws IOException {
        return start(new GatewaySettings(
                ProxyServer.Listener.loopback(0), data, database, bounds, outputs, TrafficSettings.NONE));
    }

    static TestGateway start(GatewaySettings settings) throws IOException {
        Gateway gateway = Gateway.start(settings);
        Path data = settings.data();
        return new TestGateway(gateway, Api.asAdmin(gateway.address(), data), data);
    }

    /** @param more further fields of the request */
    Api issue(String name, String role, String environment, String more) {
        String request = "{'name':'%s','role':'%s','environments':['%s']%s}".formatted(name, role, environment, more);
        return admin.with(admin.send("POST", "/api/tokens", request)
                .is(201)
                .json()
                .path("token")
                .asText());
    }

    /** Waits for what happens in the background. The deadline is only there to end a failing test. */
    static void await(String what, Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(tries).as("waiting until " + what).isLessThan(6_000);
            Thread.sleep(20);
        }
    }

    /** Skips the test without the program, but never in continuous integration. */
    static Path program(String name, String... moreFolders) {
        Optional<Path> found = Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of(moreFolders))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), name + " is not installed");
        return found.orElseThrow(() -> new AssertionError(name + " is not installed"));
    }

    @Override
    public void close() {
        gateway.close();
    }
}
