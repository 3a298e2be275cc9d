package org.choreogate.routes.proxy;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends calls upstream over kept-alive connections. It follows no redirect, and never sends a request twice. */
final class Forwarder {
    static final int MAX_HEADER_BYTES = 64 << 10;
    static final int MAX_CHUNK_BYTES = 64 << 10;

    /** Synchronous calls nest through the proxy, so a small pool would deadlock them. */
    private static final int CONNECTIONS_PER_UPSTREAM = 2048;

    /** Below the 5 seconds after which the most impatient common servers close a connection under a request. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    private static final int CONNECT_MILLISECONDS = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(SoapProxy.class);

    /** Each event loop has connections of its own, so that no call crosses threads. */
    private final Map<Thread, HttpClient> clients = new ConcurrentHashMap<>();

    private final Supplier<HttpClient> newClient;
    private final HttpClient forOtherThreads;
    private final AtomicLong lastComplaintSecond = new AtomicLong();

    Forwarder(Vertx vertx, Transport transport) {
        HttpClientOptions options = new HttpClientOptions()
                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                .setConnectTimeout(CONNECT_MILLISECONDS)
                .setIdleTimeout((int) transport.timeout().toMillis())
                .setIdleTimeoutUnit(TimeUnit.MILLISECONDS)
                .setMaxHeaderSize(MAX_HEADER_BYTES)
                .setMaxChunkSize(MAX_CHUNK_BYTES);
        transport.trust().ifPresent(options::setTrustOptions);
        transport.identity().ifPresent(options::setKeyCertOptions);
        newClient = () -> vertx.createHttpClient(
                options,
                new PoolOptions()
                        .setHttp1MaxSize(CONNECTIONS_PER_UPSTREAM)
                        .setMaxWaitQueueSize(CONNECTIONS_PER_UPSTREAM));
        forOtherThreads = newClient.get();
    }

    Future<Answer> forward(Call call, String caller, int limit, Allowance allowance) {
        RequestOptions options = new RequestOptions()
                .setMethod(call.method())
                .setSsl(Addresses.isSecure(call.upstream()))
                .setHost(call.upstream().getHost())
                .setPort(Addresses.port(call.upstream()))
                .setURI(call.target());
        HttpClient client = Context.isOnEventLoopThread()
                ? clients.computeIfAbsent(Thread.currentThread(), loop -> newClient.get())
                : forOtherThreads;
        return client.request(options)
                .compose(request -> {
                    Future<Answer> answer = request.response().compose(response -> read(response, limit, allowance));
                    send(call, caller, request);
                    return answer;
                })
                .onFailure(failure -> complain(call.upstream(), failure));
    }

    private static void send(Call call, String caller, HttpClientRequest request) {
        MultiMap headers = request.headers();
        Headers.copyEndToEnd(call.headers(), headers);
        String earlier =
                headers.contains(Headers.FORWARDED_FOR) ? String.join(", ", headers.getAll(Headers.FORWARDED_FOR)) : "";
        headers.set(Headers.FORWARDED_FOR, earlier.isEmpty() ? caller : earlier + ", " + caller);
        if (Headers.logsInTheConnection(headers)) {
            headers.set(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
        }
        if (!call.body().isComplete() && !headers.contains(HttpHeaders.CONTENT_LENGTH)) {
            request.setChunked(true);
        }
        // The response's future carries the failure.
        request.exceptionHandler(failure -> {});
        call.body().writeTo(request).onFailure(failure -> request.reset(0, failure));
    }

    private static Future<Answer> read(HttpClientResponse response, int limit, Allowance allowance) {
        return BodyReader.read(response, response.headers(), limit, allowance)
                .map(body -> new Answer(response.statusCode(), response.statusMessage(), response.headers(), body));
    }

    /** At most once a second, however many calls fail. */
    private void complain(URI upstream, Throwable failure) {
        long second = Instant.now().getEpochSecond();
        if (lastComplaintSecond.getAndSet(second) != second) {
            LOG.warn("No answer from {}: {}", Addresses.origin(upstream), failure.getMessage());
        }
    }

    Future<Void> close() {
        return Future.join(Stream.concat(Stream.of(forOtherThreads), clients.values().stream())
                        .map(HttpClient::close)
                        .toList())
                .mapEmpty();
    }
}
