package org.choreogate.routes.proxy;

import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import java.time.Duration;
import java.util.Optional;

/**
 * How a proxy connects to upstreams. It holds for the proxy's life, as its connections do.
 *
 * @param timeout how long an upstream may stay silent
 * @param trust the certificates that vouch for upstreams, instead of the JVM's
 * @param identity what the proxy shows to upstreams that ask for a client certificate
 * @param maxHeldBytes how much memory the bodies of all calls may fill; beyond it a large body counts as too long
 */
public record Transport(
        Duration timeout, Optional<TrustOptions> trust, Optional<KeyCertOptions> identity, long maxHeldBytes) {
    static final int MAX_HEADER_BYTES = 64 << 10;
    static final int MAX_CHUNK_BYTES = 64 << 10;

    public static final Transport DEFAULT = new Transport(
            Duration.ofMinutes(5),
            Optional.empty(),
            Optional.empty(),
            Runtime.getRuntime().maxMemory() / 4);

    public Transport {
        if (timeout.toMillis() < 1 || timeout.toDays() >= 24) {
            throw new IllegalArgumentException("the timeout must be positive and under 24 days");
        }
    }

    public Transport withTimeout(Duration value) {
        return new Transport(value, trust, identity, maxHeldBytes);
    }

    public Transport withTls(Optional<TrustOptions> trusted, Optional<KeyCertOptions> shown) {
        return new Transport(timeout, trusted, shown, maxHeldBytes);
    }

    public Transport withMaxHeldBytes(long value) {
        return new Transport(timeout, trust, identity, value);
    }
}
