package org.choreogate.routes;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.traffic.TrafficSettings;

/**
 * How a gateway runs.
 *
 * @param database a JDBC URL, in place of the embedded database
 */
public record GatewaySettings(
        ProxyServer.Listener listener,
        Path data,
        Optional<String> database,
        Bounds bounds,
        Outputs outputs,
        TrafficSettings traffic) {
    /**
     * @param workers how many changes are judged at once
     * @param maxStates for one search
     */
    public record Bounds(int workers, Duration timeLimit, long maxStates, long maxUploadBytes) {
        public static final Bounds DEFAULT = new Bounds(
                Math.max(2, Runtime.getRuntime().availableProcessors() / 2),
                Duration.ofMinutes(2),
                20_000_000,
                32 << 20);
    }

    /**
     * @param handOn Camel endpoints or folders
     * @param unpack whether an archive is handed on as a folder of its files
     */
    public record Outputs(PerEnvironment handOn, boolean unpack, List<URI> webhooks, Optional<String> webhookSecret) {}
}
