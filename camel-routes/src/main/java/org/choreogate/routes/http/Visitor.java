package org.choreogate.routes.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Digests;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Principal;
import org.choreogate.routes.store.Tokens;

/**
 * Who sent a request, as far as its token or login tells.
 *
 * @param secret the browser's cookie: a login's secret or, before the login, a random value
 * @param isBearer whether it came with a token, which no other site can make a browser send
 */
public record Visitor(Optional<Principal> principal, String secret, boolean isBearer) {
    public static final String COOKIE = "choreogate";

    static Visitor unknown(HttpServerRequest request) {
        Cookie cookie = request.getCookie(COOKIE);
        boolean usable = cookie != null && cookie.getValue().matches("[0-9a-f]{64}");
        return new Visitor(Optional.empty(), usable ? cookie.getValue() : Tokens.secret(), false);
    }

    static Visitor of(HttpServerRequest request, boolean isPage, Database database) {
        String secret = unknown(request).secret;
        String[] credentials =
                String.valueOf(request.getHeader("Authorization")).strip().split(" +", 2);
        if (credentials.length == 2 && credentials[0].equalsIgnoreCase("Bearer")) {
            Optional<Principal> bearer = database.read(tables -> tables.tokens().byToken(credentials[1]));
            return new Visitor(bearer, secret, bearer.isPresent());
        }
        return new Visitor(
                isPage ? database.read(tables -> tables.tokens().byLogin(secret)) : Optional.empty(), secret, false);
    }

    /** What each of this browser's forms must carry. Another site can neither read it nor work it out. */
    public String formKey() {
        return Digests.of("form " + secret);
    }

    boolean vouchesFor(String formKey) {
        return isBearer || MessageDigest.isEqual(formKey().getBytes(UTF_8), formKey.getBytes(UTF_8));
    }

    /** Proxied services share the pages' origin. They must neither get a browser's login, nor run scripts with it. */
    public static void shieldFromUpstream(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (request.getHeader("Cookie") != null && request.getCookie(COOKIE) != null) {
            String others = request.headers().getAll("Cookie").stream()
                    .flatMap(cookies -> Stream.of(cookies.split(";\\s*")))
                    .filter(cookie -> !cookie.startsWith(COOKIE + "="))
                    .collect(Collectors.joining("; "));
            request.headers().remove("Cookie");
            if (!others.isEmpty()) {
                request.headers().set("Cookie", others);
            }
        }
        if (request.getHeader("Upgrade-Insecure-Requests") != null || request.getHeader("Sec-Fetch-Dest") != null) {
            context.addHeadersEndHandler(end -> context.response().headers().add("Content-Security-Policy", "sandbox"));
        }
    }

    /** The value of a Set-Cookie header. */
    public static String cookie(String secret, HttpServerRequest request) {
        boolean secure = request.isSSL() || "https".equalsIgnoreCase(request.getHeader("X-Forwarded-Proto"));
        return COOKIE + "=" + secret + "; Path=/; HttpOnly; SameSite=Lax" + (secure ? "; Secure" : "");
    }
}
