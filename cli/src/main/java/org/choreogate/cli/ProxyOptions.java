package org.choreogate.cli;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.conformance.Options;
import org.choreogate.kafka.Cluster;
import org.choreogate.kafka.Publisher;
import org.choreogate.routes.proxy.Addresses;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.Transport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code proxy} and {@code serve} mix in: where they listen, and how they forward and monitor. */
final class ProxyOptions {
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
    TlsOptions tls = new TlsOptions();

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Option(
            names = "--node",
            paramLabel = "NAME",
            description = "With --kafka: this proxy's own name, so that workers know when it has been restarted.")
    String node = "";

    Optional<Publisher.Settings> publisher() throws IOException {
        Optional<Cluster> cluster = kafka.cluster();
        if (cluster.isEmpty() && !node.isEmpty()) {
            throw new IllegalArgumentException("--node needs --kafka");
        }
        return cluster.map(found -> Publisher.Settings.of(found, node));
    }

    Options monitor() {
        if (maxBody < 1 || maxBody > 1024 || maxConversations < 1) {
            throw new IllegalArgumentException("--max-body must be from 1 to 1024, and --max-conversations at least 1");
        }
        return Options.DEFAULT
                .withEnforce(enforce)
                .withValidate(validate)
                .withPayloads(payloads)
                .withUnobserved(Set.copyOf(unobserved))
                .withMaxBodyBytes(maxBody << 20)
                .withMaxConversations(maxConversations);
    }

    ProxyServer.Listener listener(int port) throws IOException {
        return tls.listener(bind, port);
    }

    Transport transport() throws IOException {
        return tls.secure(timeout == null ? Transport.DEFAULT : Transport.DEFAULT.withTimeout(timeout));
    }

    Optional<URI> publicAddress() {
        return Optional.ofNullable(publicUrl).map(Addresses::base);
    }
}
