package org.choreogate.routes.traffic;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.choreogate.conformance.Options;
import org.choreogate.kafka.Publisher;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.Addresses;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.proxy.Upstreams;

/**
 * How the gateway proxies.
 *
 * @param upstreams the engines; an environment without one is not proxied
 * @param callers the addresses under which a {@code wsa:ReplyTo} is redirected through the proxy
 * @param forwardUnknown whether paths that no live deployment serves are forwarded too
 * @param publicAddress where others reach the gateway, if not where their connection says
 * @param kafka where events go, if workers follow the conversations
 */
public record TrafficSettings(
        PerEnvironment upstreams,
        List<URI> callers,
        boolean forwardUnknown,
        Optional<URI> publicAddress,
        Options options,
        Transport transport,
        Optional<Publisher.Settings> kafka) {
    public static final TrafficSettings NONE = of(PerEnvironment.NONE);

    /** @throws IllegalArgumentException with a message for the user */
    public TrafficSettings {
        upstreams.examples().forEach(url -> Upstreams.of(Addresses.base(url)));
    }

    public static TrafficSettings of(PerEnvironment upstreams) {
        return new TrafficSettings(
                upstreams, List.of(), false, Optional.empty(), Options.DEFAULT, Transport.DEFAULT, Optional.empty());
    }
}
