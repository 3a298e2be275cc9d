package org.choreogate.routes.proxy;

import java.net.URI;
import java.util.Optional;
import org.choreogate.conformance.Monitor;

/**
 * All that may change while a proxy runs. A call keeps the configuration that it began with.
 *
 * @param publicAddress where callers and upstreams reach the proxy, if not where their connection says
 */
public record ProxyConfiguration(
        Monitor monitor,
        Upstreams upstreams,
        Optional<URI> publicAddress,
        Mediation mediation,
        Optional<Recorder> recorder) {
    public static ProxyConfiguration of(Monitor monitor, Upstreams upstreams) {
        return new ProxyConfiguration(monitor, upstreams, Optional.empty(), Mediation.NONE, Optional.empty());
    }

    public ProxyConfiguration withPublicAddress(Optional<URI> value) {
        return new ProxyConfiguration(monitor, upstreams, value, mediation, recorder);
    }

    public ProxyConfiguration withMediation(Mediation value) {
        return new ProxyConfiguration(monitor, upstreams, publicAddress, value, recorder);
    }

    public ProxyConfiguration withRecorder(Optional<Recorder> value) {
        return new ProxyConfiguration(monitor, upstreams, publicAddress, mediation, value);
    }
}
