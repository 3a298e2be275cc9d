package org.choreogate.integration.ode;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.integration.gateway.Api;
import org.choreogate.integration.gateway.ServerProcess;

/** {@code serve}, which hands on to the deployment folder of an ODE and stands before it, and the open partners. */
final class Site implements AutoCloseable {
    private static final Path LOGS = Path.of("target", "ode-logs").toAbsolutePath();

    final Path folder;
    final OpenPartners partners = new OpenPartners();
    final Ode ode;
    final Api gateway;
    private final ServerProcess server;

    Site(Path folder) throws Exception {
        this.folder = folder;
        Path processes = folder.resolve("processes");
        ode = new Ode(processes, partners.address(), Files.createDirectories(LOGS));
        server = new ServerProcess(
                folder.resolve("gateway"),
                List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
                "--hand-on",
                processes.toString(),
                "--unpack",
                "--upstream",
                ode.address().toString(),
                "--validate");
        gateway = server.api();
        ode.allow(gateway.address());
    }

    @Override
    public void close() {
        ode.close();
        server.close();
        partners.close();
    }
}
