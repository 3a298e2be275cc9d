package org.choreogate.routes.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.TrustManagerFactory;
import org.choreogate.conformance.Options;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every party shows the same self-signed certificate, which is for 127.0.0.1 alone. */
class TlsTest extends ProxyFixture {
    private static final String PASSWORD = "for-tests";

    private static Path pem;
    private static SSLContext withCertificate;
    private static SSLContext withoutCertificate;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-alias",
                        "test",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        PASSWORD,
                        "-keystore",
                        file.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        pem = Files.writeString(
                folder.resolve("test.pem"),
                block("CERTIFICATE", store.getCertificate("test").getEncoded())
                        + block(
                                "PRIVATE KEY",
                                store.getKey("test", PASSWORD.toCharArray()).getEncoded()));
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        withCertificate = SSLContext.getInstance("TLS");
        withCertificate.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        withoutCertificate = SSLContext.getInstance("TLS");
        withoutCertificate.init(null, trust.getTrustManagers(), null);
    }

    @Test
    void bothSidesSpeakMutualTls() throws IOException {
        Backend secure = closing(new Backend(withCertificate.getServerSocketFactory()));
        ((SSLServerSocket) secure.socket).setNeedClientAuth(true);
        secure.answers("301 Moved", "", "Location: " + secure.address() + SHOP);
        var identity = Optional.of(Pem.identity(pem, pem));
        var trust = Optional.of(Pem.trust(pem));
        server = closing(ProxyServer.start(
                new ProxyServer.Listener("127.0.0.1", 0, identity, trust),
                Transport.DEFAULT.withTls(trust, identity),
                configuration(Options.DEFAULT, Upstreams.of(secure.address()))));

        Wire.Message got = dial(withCertificate).post(SHOP, message("place", "1"), XML);

        assertThat(got.headers().get("Location")).isEqualTo("https://proxy.example" + SHOP);
        assertThatThrownBy(() -> dial(withoutCertificate).get(SHOP)).isInstanceOf(IOException.class);
        assertThat(secure.requests).map(Wire.Message::text).containsExactly(message("place", "1"));
    }

    @Test
    void anUpstreamThatIsNotTrustedOrHasAnotherNameGetsNothing() throws IOException {
        Backend secure = closing(new Backend(withCertificate.getServerSocketFactory()));
        Wire distrusting = connect(configuration(Options.DEFAULT, Upstreams.of(secure.address())));
        Wire misnaming = connect(
                Transport.DEFAULT.withTls(Optional.of(Pem.trust(pem)), Optional.empty()),
                configuration(
                        Options.DEFAULT,
                        Upstreams.of(URI.create(
                                "https://localhost:" + secure.address().getPort()))));

        assertThat(distrusting.get(SHOP).status()).isEqualTo(502);
        assertThat(misnaming.get(SHOP).status()).isEqualTo(502);
        assertThat(secure.connections).hasSize(2);
        assertThat(secure.requests).isEmpty();
    }

    @Test
    void aFileThatIsNotPemIsNamed() {
        Path other = pem.resolveSibling("keys.p12");
        assertThatThrownBy(() -> Pem.trust(other)).hasMessageContaining("keys.p12 holds no PEM certificates");
        assertThatThrownBy(() -> Pem.identity(pem, other)).hasMessageContaining("keys.p12 are not a PEM");
    }

    private Wire dial(SSLContext context) throws IOException {
        return closing(new Wire(context.getSocketFactory()
                .createSocket("127.0.0.1", server.address().getPort())));
    }

    private static String block(String label, byte[] bytes) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(bytes));
    }
}
