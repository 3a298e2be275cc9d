package org.choreogate.gate.simulation.live;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.gate.simulation.soap.SoapOperation;

/**
 * A running service, and how its partners are reached.
 *
 * @param bind the address on which the open partners listen
 * @param port their port, unless the WSDL is to tell it
 * @param patience how long a silent service is waited for
 */
public record Target(URI url, String bind, Optional<Integer> port, Duration patience) {
    /**
     * Where an operation is called. The host is always the URL's own, whatever the WSDL says.
     *
     * @param isOnlyService whether the tests call no other service
     */
    URI locate(SoapOperation operation, boolean isOnlyService) {
        String origin = url.getScheme() + "://" + url.getRawAuthority();
        String base = url.getRawPath().replaceFirst("/+$", "");
        String own = pathOf(operation)
                .orElse("/" + encoded(QName.valueOf(operation.service.name()).getLocalPart()));
        String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
        if (own.startsWith(base + "/") && (base.isEmpty() || pathOf(operation).isPresent())) {
            return URI.create(origin + own + query);
        }
        return isOnlyService ? url : URI.create(origin + base + own.replaceFirst(".*(/[^/]+)/*$", "$1") + query);
    }

    static Optional<String> pathOf(SoapOperation operation) {
        return address(operation).map(URI::getRawPath).filter(path -> path.startsWith("/"));
    }

    /** The port that the WSDL gives an open partner, if that is on this machine and is not the service's own. */
    Optional<Integer> portOf(SoapOperation operation) {
        return port.or(() -> address(operation)
                .filter(address -> "http".equalsIgnoreCase(address.getScheme()) && address.getHost() != null)
                .filter(address -> List.of("localhost", "127.0.0.1", bind)
                        .contains(address.getHost().toLowerCase(Locale.ROOT)))
                .map(URI::getPort)
                .filter(number -> number > 0 && number <= 0xFFFF && number != url.getPort()));
    }

    private static Optional<URI> address(SoapOperation operation) {
        try {
            return operation.address.map(URI::create);
        } catch (IllegalArgumentException placeholder) {
            return Optional.empty();
        }
    }

    private static String encoded(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8);
    }
}
