package org.choreogate.routes.proxy;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;

/** Reads and compares HTTP addresses. */
public final class Addresses {
    private Addresses() {}

    /** @throws IllegalArgumentException with a message for the user */
    public static URI base(String text) {
        return parse(text)
                .filter(address -> address.getRawUserInfo() == null
                        && address.getRawQuery() == null
                        && address.getRawFragment() == null)
                .map(address ->
                        URI.create(origin(address) + address.getRawPath().replaceFirst("/+$", "")))
                .orElseThrow(() -> new IllegalArgumentException("'" + text.replaceFirst("//.*@", "//...@")
                        + "' is not an address like http://host:8080, without a user or a query"));
    }

    static String of(boolean secure, String host, int port) {
        return (secure ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    public static Optional<URI> parse(String text) {
        try {
            URI address = new URI(text.strip());
            boolean http = "http".equalsIgnoreCase(address.getScheme()) || isSecure(address);
            return http && address.getHost() != null && address.getPort() <= 0xFFFF
                    ? Optional.of(address)
                    : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    static boolean isSecure(URI address) {
        return "https".equalsIgnoreCase(address.getScheme());
    }

    static int port(URI address) {
        return address.getPort() >= 0 ? address.getPort() : usualPort(address);
    }

    /** Scheme, host and port, spelt the same for all addresses that share them. */
    static String origin(URI address) {
        return (address.getScheme() + "://" + address.getHost()).toLowerCase(Locale.ROOT)
                + (port(address) == usualPort(address) ? "" : ":" + port(address));
    }

    /** All that follows the origin. */
    static String target(URI address) {
        return address.getRawPath()
                + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery())
                + (address.getRawFragment() == null ? "" : "#" + address.getRawFragment());
    }

    private static int usualPort(URI address) {
        return isSecure(address) ? 443 : 80;
    }
}
