package org.choreogate.routes.proxy;

import io.netty.handler.codec.http.HttpMethod;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.impl.headers.HeadersMultiMap;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends calls upstream over kept-alive connections. It follows no redirect, and never sends a request twice. */
final class Forwarder {
    private static final int CONNECT_MILLISECONDS = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(SoapProxy.class);

    private record Leg(Thread loop, boolean secure, String host, int port) {}

    private final Map<Leg, UpstreamPool> pools = new ConcurrentHashMap<>();
    private final Vertx vertx;
    private final NetClient plain;
    private final NetClient secure;
    private final AtomicLong lastComplaintSecond = new AtomicLong();

    Forwarder(Vertx vertx, Transport transport) {
        this.vertx = vertx;
        NetClientOptions options = new NetClientOptions()
                .setConnectTimeout(CONNECT_MILLISECONDS)
                .setIdleTimeout((int) transport.timeout().toMillis())
                .setIdleTimeoutUnit(TimeUnit.MILLISECONDS);
        plain = vertx.createNetClient(options);
        NetClientOptions tls = new NetClientOptions(options).setSsl(true).setHostnameVerificationAlgorithm("HTTPS");
        transport.trust().ifPresent(tls::setTrustOptions);
        transport.identity().ifPresent(tls::setKeyCertOptions);
        secure = vertx.createNetClient(tls);
    }

    /** Runs in the context of an event loop, and completes the answer on that loop's thread. */
    void forward(Call call, String caller, int limit, Allowance allowance, Promise<Answer> answer) {
        UpstreamPool pool = pool(call.upstream());
        HttpMethod method = call.method().toNetty();
        HeadersMultiMap headers = HeadersMultiMap.httpHeaders().add(HttpHeaders.HOST, (CharSequence) pool.host);
        Headers.copyEndToEnd(call.headers(), headers);
        Headers.addCaller(headers, caller);
        if (Headers.logsInTheConnection(headers)) {
            headers.set(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
        }
        Body body = call.body();
        frame(headers, body, method);
        pool.send(new UpstreamConnection.Errand(method, call.target(), headers, body, limit, allowance, answer));
    }

    /** A wrong length would let one call's bytes pass for the next call, so the body has the last word. */
    private static void frame(MultiMap headers, Body body, HttpMethod method) {
        String declared = headers.get(HttpHeaders.CONTENT_LENGTH);
        if (!body.isComplete()) {
            if (declared == null) {
                headers.add(HttpHeaders.TRANSFER_ENCODING, HttpHeaders.CHUNKED);
            }
        } else if (declared == null
                ? body.length() > 0 || method.equals(HttpMethod.POST)
                : Long.parseLong(declared) != body.length()) {
            headers.set(HttpHeaders.CONTENT_LENGTH, Integer.toString(body.length()));
        }
    }

    private UpstreamPool pool(URI upstream) {
        Leg leg = new Leg(
                Thread.currentThread(), Addresses.isSecure(upstream), upstream.getHost(), Addresses.port(upstream));
        return pools.computeIfAbsent(
                leg,
                key -> new UpstreamPool(
                        vertx.getOrCreateContext(),
                        key.secure ? secure : plain,
                        upstream,
                        failure -> complain(upstream, failure)));
    }

    /** At most once a second, however many calls fail. */
    private void complain(URI upstream, Throwable failure) {
        long second = Instant.now().getEpochSecond();
        if (lastComplaintSecond.getAndSet(second) != second) {
            LOG.warn("No answer from {}: {}", Addresses.origin(upstream), failure.getMessage());
        }
    }

    Future<Void> close() {
        return Future.join(plain.close(), secure.close()).mapEmpty();
    }
}
