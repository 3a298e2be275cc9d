package org.choreogate.routes.proxy;

import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.conformance.model.MonitorModel;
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
        byService.values().stream().distinct().forEach(Upstreams::requireOrigin);
        byService = Map.copyOf(byService);
        callers = callers.stream()
                .map(caller -> Addresses.base(caller.toString()))
                .toList();
    }

    public static Upstreams of(URI fallback) {
        return new Upstreams(Optional.of(fallback), Map.of(), List.of());
    }

    /**
     * @param upstreams each {@code URL} or {@code SERVICE=URL}
     * @throws IllegalArgumentException with a message for the user
     */
    public static Upstreams parse(List<String> upstreams, List<String> callers, List<Service> services) {
        Map<String, URI> byService = new HashMap<>();
        List<String> names = services.stream().map(Service::name).sorted().toList();
        for (String upstream : upstreams) {
            int equals = upstream.split("://", 2)[0].indexOf('=');
            String name = upstream.substring(0, Math.max(0, equals));
            if (equals >= 0 && !names.contains(name)) {
                throw new IllegalArgumentException(
                        "there is no service '" + name + "'; the services are " + String.join(", ", names));
            }
            if (byService.put(name, Addresses.base(upstream.substring(equals + 1))) != null) {
                throw new IllegalArgumentException(
                        name.isEmpty() ? "only one upstream may name no service" : name + " has two upstreams");
            }
        }
        Optional<URI> fallback = Optional.ofNullable(byService.remove(""));
        return new Upstreams(
                fallback, byService, callers.stream().map(Addresses::base).toList());
    }

    public Optional<URI> of(Optional<Service> service) {
        return service.map(known -> byService.get(known.name())).or(() -> fallback);
    }

    /** The services whose traffic goes around a proxy with these upstreams, to be declared unobserved. */
    public Set<String> bypassing(MonitorModel model) {
        Set<String> names = new TreeSet<>();
        for (var route : model.routes()) {
            Service service = model.services().get(route.service());
            boolean passes = service.callback()
                    ? !callers.isEmpty() && !route.served()
                    : fallback.isPresent() && !service.paths().isEmpty();
            if (!passes && (service.paths().isEmpty() || !byService.containsKey(service.name()))) {
                names.add(service.name());
            }
        }
        return names;
    }

    private static void requireOrigin(URI upstream) {
        if (!Addresses.base(upstream.toString()).getRawPath().isEmpty()) {
            throw new IllegalArgumentException(
                    "a request keeps its path, so give the upstream without one: " + Addresses.origin(upstream));
        }
    }
}
