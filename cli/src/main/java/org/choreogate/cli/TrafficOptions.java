package org.choreogate.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.choreogate.conformance.Options;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.Addresses;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.traffic.TrafficSettings;
import picocli.CommandLine.Option;

/** The gateway's monitoring proxy. */
final class TrafficOptions {
    @Option(
            names = "--upstream",
            paramLabel = "[ENV=]URL",
            description = "The environment's engine. Its services are then monitored at /services/ENV/.")
    List<String> upstreams = new ArrayList<>();

    @Option(names = "--forward-unknown", description = "Also forward paths that no live deployment's WSDL names.")
    boolean forwardUnknown;

    @Option(
            names = "--caller",
            paramLabel = "URL",
            description = "Bring callbacks through the proxy when their wsa:ReplyTo lies under this address.")
    List<String> callers = new ArrayList<>();

    @Option(names = "--enforce", description = "Answer a violating or unreadable message with a SOAP fault.")
    boolean enforce;

    TrafficSettings settings() {
        return new TrafficSettings(
                PerEnvironment.parse(upstreams),
                callers.stream().map(Addresses::base).toList(),
                forwardUnknown,
                Optional.empty(),
                Options.DEFAULT.withEnforce(enforce),
                Transport.DEFAULT);
    }
}
