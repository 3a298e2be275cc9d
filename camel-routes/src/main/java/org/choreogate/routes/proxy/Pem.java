package org.choreogate.routes.proxy;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;

/** Reads keys and certificates at once, so that a wrong file stops the start and not the first call. */
public final class Pem {
    private Pem() {}

    public static KeyCertOptions identity(Path certificates, Path key) throws IOException {
        PemKeyCertOptions identity =
                new PemKeyCertOptions().setCertValue(read(certificates)).setKeyValue(read(key));
        load(
                identity::loadKeyStore,
                certificates + " and " + key + " are not a PEM certificate and an unencrypted key");
        return identity;
    }

    public static TrustOptions trust(Path certificates) throws IOException {
        PemTrustOptions trust = new PemTrustOptions().addCertValue(read(certificates));
        load(trust::loadKeyStore, certificates + " holds no PEM certificates");
        return trust;
    }

    private interface Loader {
        KeyStore load(Vertx vertx) throws Exception;
    }

    private static void load(Loader loader, String complaint) throws IOException {
        Vertx vertx = Vertx.vertx();
        try {
            loader.load(vertx);
        } catch (Exception e) {
            throw new IOException(complaint + ": " + e.getMessage(), e);
        } finally {
            vertx.close();
        }
    }

    private static Buffer read(Path file) throws IOException {
        if (!Files.isReadable(file)) {
            throw new IOException("cannot read " + file);
        }
        return Buffer.buffer(Files.readAllBytes(file));
    }
}
