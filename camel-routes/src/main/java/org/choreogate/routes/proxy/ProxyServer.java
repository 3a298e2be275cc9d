package org.choreogate.routes.proxy;

import io.vertx.core.AbstractVerticle;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A {@link SoapProxy} on a port of its own, with event loops on all cores. */
public final class ProxyServer implements AutoCloseable {
    /**
     * @param port 0 for any free one
     * @param identity the key and certificate with which to speak TLS
     * @param clientTrust if present, each caller must show a certificate that these vouch for
     */
    public record Listener(
            String host, int port, Optional<KeyCertOptions> identity, Optional<TrustOptions> clientTrust) {
        public Listener {
            requirePort(port);
        }

        public static Listener loopback(int port) {
            return new Listener("127.0.0.1", port, Optional.empty(), Optional.empty());
        }
    }

    private static final int GRACE_SECONDS = 10;

    /** With only one for each core, a core idles whenever two of them wait for the same one. */
    private static final int LOOPS = 2 * Runtime.getRuntime().availableProcessors();

    private final Vertx vertx;
    private final SoapProxy proxy;
    private final URI address;

    private ProxyServer(Vertx vertx, SoapProxy proxy, URI address) {
        this.vertx = vertx;
        this.proxy = proxy;
        this.address = address;
    }

    /** @throws IOException with a message for the user, if it cannot listen */
    public static ProxyServer start(Listener listener, Transport transport, ProxyConfiguration configuration)
            throws IOException {
        Vertx vertx = newVertx();
        SoapProxy proxy = new SoapProxy(vertx, transport, configuration);
        try {
            return new ProxyServer(vertx, proxy, listen(vertx, listener, transport, router -> router.route()
                    .handler(proxy)));
        } catch (IOException e) {
            await(proxy.close());
            await(vertx.close());
            throw e;
        }
    }

    public static Vertx newVertx() {
        return Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(LOOPS)
                .setPreferNativeTransport(true)
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
    }

    /**
     * Serves on every event loop until Vert.x is closed, and gives the address.
     *
     * @param routes fills each loop's router
     * @throws IOException with a message for the user, if it cannot listen
     */
    public static URI listen(Vertx vertx, Listener listener, Transport transport, Consumer<Router> routes)
            throws IOException {

        AtomicInteger port = new AtomicInteger();
        HttpServerOptions options = options(listener, transport);
        try {
            await(vertx.deployVerticle(
                    () -> new Loop(options, routes, port), new DeploymentOptions().setInstances(LOOPS)));
        } catch (CompletionException e) {
            throw cannotListen(listener.host(), listener.port(), e);
        }
        return URI.create(Addresses.of(listener.identity().isPresent(), listener.host(), port.get()));
    }

    public URI address() {
        return address;
    }

    public SoapProxy proxy() {
        return proxy;
    }

    /** @param text gives the meters as Prometheus reads them */
    public static void routeMetrics(Router router, Supplier<String> text) {
        router.get("/metrics").handler(context -> context.response()
                .putHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
                .end(text.get()));
    }

    /** Serves {@code /metrics} on another port of the same address, where it hides no service. */
    URI serveMetrics(int port, Supplier<String> text) throws IOException {
        requirePort(port);
        String host = address.getHost();
        Router router = Router.router(vertx);
        routeMetrics(router, text);
        if (port == address.getPort()) {
            throw new IOException("the metrics need a port of their own");
        }
        try {
            HttpServer server =
                    await(vertx.createHttpServer().requestHandler(router).listen(port, host));
            return URI.create("http://" + host + ":" + server.actualPort() + "/metrics");
        } catch (CompletionException e) {
            throw cannotListen(host, port, e);
        }
    }

    /** Gives the calls that are under way a few seconds to finish. */
    @Override
    public void close() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(GRACE_SECONDS);
        while (proxy.callsUnderWay() > 0 && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        await(proxy.close());
        await(vertx.close());
    }

    private static HttpServerOptions options(Listener listener, Transport transport) {
        HttpServerOptions options = new HttpServerOptions()
                .setHost(listener.host())
                // Servers that ask for the same negative port share one free port.
                .setPort(listener.port() == 0 ? -1 : listener.port())
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setMaxHeaderSize(Transport.MAX_HEADER_BYTES)
                .setMaxChunkSize(Transport.MAX_CHUNK_BYTES)
                // A caller that waits for a silent upstream must still be there to hear of it.
                .setIdleTimeout((int) transport.timeout().plusMinutes(1).toSeconds());
        listener.identity().ifPresent(identity -> options.setSsl(true).setKeyCertOptions(identity));
        listener.clientTrust()
                .ifPresent(trust -> options.setClientAuth(ClientAuth.REQUIRED).setTrustOptions(trust));
        return options;
    }

    private static void requirePort(int port) {
        if (port < 0 || port > 0xFFFF) {
            throw new IllegalArgumentException(port + " is not a port");
        }
    }

    private static IOException cannotListen(String host, int port, CompletionException failure) {
        String reason = Optional.ofNullable(failure.getCause()).orElse(failure).getMessage();
        return new IOException("cannot listen on " + host + ":" + port + ": " + reason, failure);
    }

    private static <T> T await(Future<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }

    private static final class Loop extends AbstractVerticle {
        private final HttpServerOptions options;
        private final Consumer<Router> routes;
        private final AtomicInteger port;

        Loop(HttpServerOptions options, Consumer<Router> routes, AtomicInteger port) {
            this.options = options;
            this.routes = routes;
            this.port = port;
        }

        @Override
        public void start(Promise<Void> started) {
            Router router = Router.router(vertx);
            routes.accept(router);
            vertx.createHttpServer(options)
                    .requestHandler(router)
                    .listen()
                    .onSuccess(server -> port.set(server.actualPort()))
                    .<Void>mapEmpty()
                    .onComplete(started);
        }
    }
}
