package org.choreogate.routes.proxy;

import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.conformance.model.Service;

/**
 * The only places that a proxy forwards to.
 *
 * @param fallback gets every request that nothing else does, also those for paths that the model lacks
 * @param byService by the name of the service
 * @param callers the addresses under which a {@code wsa:ReplyTo} is redirected through the proxy
 */
public record Upstreams(Optional<URI> fallback, Map<String, URI> byService, List<URI> callers) {
    public Upstreams {
        fallback.ifPresent(Upstreams::requireOrigin);
        byService.values().forEach(Upstreams::requireOrigin);
        byService = Map.copyOf(byService);
        callers = callers.stream()
                .map(caller -> Addresses.base(caller.toString()))
                .toList();
    }

    public static Upstreams of(URI fallback) {
        return new Upstreams(Optional.of(fallback), Map.of(), List.of());
    }

    Optional<URI> of(Optional<Service> service) {
        return service.map(known -> byService.get(known.name())).or(() -> fallback);
    }

    /** The services whose traffic goes around a proxy with these upstreams, to be declared unobserved. */
    public Set<String> bypassing(Collection<Service> services) {
        return services.stream()
                .filter(service -> !byService.containsKey(service.name()))
                .filter(service -> service.callback() ? callers.isEmpty() : fallback.isEmpty())
                .map(Service::name)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static void requireOrigin(URI upstream) {
        if (!Addresses.base(upstream.toString()).getRawPath().isEmpty()) {
            throw new IllegalArgumentException(
                    "a request keeps its path, so give the upstream without one: " + Addresses.origin(upstream));
        }
    }
}
