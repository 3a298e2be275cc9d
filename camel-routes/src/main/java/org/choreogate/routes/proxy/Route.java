package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.ext.web.RoutingContext;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Pattern;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.model.Service;

/**
 * Where a request goes. Only its path decides, and it chooses only among the configured upstreams.
 *
 * @param mount the start of the request's path that leads to the proxy, and that the upstream does not see
 * @param path what follows it, without dot segments
 * @param toCaller whether it came to a rewritten {@code wsa:ReplyTo}, where only its body tells the service
 */
record Route(Optional<Service> service, URI upstream, String mount, String path, boolean toCaller) {
    private static final Pattern PARAMETERS = Pattern.compile(";[^/]*");

    /** What some server reads as a way out of a folder, although it is no dot segment. */
    private static final Pattern ESCAPE = Pattern.compile("(?i)/\\.\\.?;|\\\\|%2f|%5c|%25|%2e");

    static Optional<Route> of(RoutingContext context, ProxyConfiguration configuration) {
        String mount = context.mountPoint() == null ? "" : withoutFinalSlash(context.mountPoint());
        String path = context.normalizedPath().substring(mount.length());
        Upstreams upstreams = configuration.upstreams();
        if (path.startsWith(ReplyTo.PREFIX)) {
            return ReplyTo.original(path, upstreams.callers())
                    .map(caller -> new Route(Optional.empty(), caller, mount, caller.getRawPath(), true));
        }
        Optional<Service> service = service(configuration.monitor(), path);
        return upstreams.of(service).map(upstream -> new Route(service, upstream, mount, path, false));
    }

    /** Engines also serve {@code SERVICE;parameter}, {@code SERVICE/operation} and {@code SERVICE.port}. */
    static Optional<Service> service(Monitor monitor, String path) {
        Optional<Service> exact = monitor.serviceAt(path);
        if (exact.isPresent() || mayEscape(path)) {
            return exact;
        }
        // An address in a WSDL may have letters that travel escaped.
        String plain = URLDecoder.decode(
                withoutFinalSlash(PARAMETERS.matcher(path).replaceAll("")).replace("+", "%2B"), UTF_8);
        String parent = plain.substring(0, Math.max(0, plain.lastIndexOf('/')));
        return withOrWithoutPort(monitor, plain)
                .or(() -> parent.isEmpty() ? Optional.empty() : withOrWithoutPort(monitor, parent));
    }

    static boolean mayEscape(String path) {
        return ESCAPE.matcher(path).find();
    }

    private static Optional<Service> withOrWithoutPort(Monitor monitor, String path) {
        int dot = path.lastIndexOf('.');
        return monitor.serviceAt(path)
                .or(() -> dot > path.lastIndexOf('/') ? monitor.serviceAt(path.substring(0, dot)) : Optional.empty());
    }

    private static String withoutFinalSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
