package org.choreogate.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.choreogate.routes.proxy.Pem;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.Transport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** TLS towards callers and towards upstreams. All files are PEM. */
final class TlsOptions {
    @Option(
            names = "--tls-cert",
            paramLabel = "PEM",
            description = "Speak TLS to callers, with this certificate chain.")
    @Nullable
    Path certificate;

    @Option(names = "--tls-key", paramLabel = "PEM", description = "Its private key, unless the same file holds it.")
    @Nullable
    Path key;

    @Option(
            names = "--tls-client-ca",
            paramLabel = "PEM",
            description = "Admit only callers with a certificate that these vouch for.")
    @Nullable
    Path clientAuthorities;

    @Option(
            names = "--upstream-ca",
            paramLabel = "PEM",
            description = "Trust these certificates for https upstreams, instead of the JVM's.")
    @Nullable
    Path upstreamAuthorities;

    @Option(names = "--upstream-cert", paramLabel = "PEM", description = "Show upstreams this client certificate.")
    @Nullable
    Path upstreamCertificate;

    @Option(
            names = "--upstream-key",
            paramLabel = "PEM",
            description = "Its private key, unless the same file holds it.")
    @Nullable
    Path upstreamKey;

    ProxyServer.Listener listener(String host, int port) throws IOException {
        if (certificate == null && (key != null || clientAuthorities != null)) {
            throw new IllegalArgumentException("--tls-key and --tls-client-ca need --tls-cert");
        }
        return new ProxyServer.Listener(
                host,
                port,
                certificate == null
                        ? Optional.empty()
                        : Optional.of(Pem.identity(certificate, key == null ? certificate : key)),
                clientAuthorities == null ? Optional.empty() : Optional.of(Pem.trust(clientAuthorities)));
    }

    Transport secure(Transport transport) throws IOException {
        if (upstreamCertificate == null && upstreamKey != null) {
            throw new IllegalArgumentException("--upstream-key needs --upstream-cert");
        }
        return transport.withTls(
                upstreamAuthorities == null ? Optional.empty() : Optional.of(Pem.trust(upstreamAuthorities)),
                upstreamCertificate == null
                        ? Optional.empty()
                        : Optional.of(Pem.identity(
                                upstreamCertificate, upstreamKey == null ? upstreamCertificate : upstreamKey)));
    }
}
