package org.choreogate.routes.proxy;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import io.vertx.core.Context;
import io.vertx.core.net.NetClient;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The connections from one event loop to one upstream. Used on that loop only, so no call crosses threads. */
final class UpstreamPool {
    /** Synchronous calls nest through the proxy, so a small pool would deadlock them. */
    private static final int MOST_CONNECTIONS = 4096;

    /** Below the 5 seconds after which the most impatient common servers close a connection under a request. */
    private static final long KEEP_ALIVE_MILLISECONDS = 3000;

    private static final AsciiString KEEP_ALIVE = AsciiString.cached("keep-alive");
    private static final Pattern TIMEOUT = Pattern.compile("(?i)\\btimeout\\s*=\\s*(\\d{1,9})");

    private record Spare(UpstreamConnection connection, long expiry) {}

    /** What names the upstream in a request. */
    final AsciiString host;

    final Context loop;

    private final NetClient client;
    private final URI upstream;
    private final Consumer<Throwable> log;
    /** The last to be freed is the first to be used, so that those which a burst opened run out. */
    private final Deque<Spare> spares = new ArrayDeque<>();

    private int connections;
    private boolean isSweepDue;

    UpstreamPool(Context loop, NetClient client, URI upstream, Consumer<Throwable> log) {
        this.log = log;
        this.loop = loop;
        this.client = client;
        this.upstream = upstream;
        host = AsciiString.of(URI.create(Addresses.origin(upstream)).getRawAuthority());
    }

    void send(UpstreamConnection.Errand errand) {
        for (Spare spare = spares.pollLast(); spare != null; spare = spares.pollLast()) {
            if (!closeIfUnfit(spare)) {
                spare.connection.send(errand);
                return;
            }
        }
        if (connections == MOST_CONNECTIONS) {
            fail(errand, new IOException(MOST_CONNECTIONS + " calls are waiting for it already"));
            return;
        }
        connections++;
        client.connect(Addresses.port(upstream), upstream.getHost())
                .onFailure(failure -> connections--)
                .onSuccess(socket -> socket.closeHandler(closed -> connections--))
                .map(socket -> {
                    new UpstreamConnection(socket, this).send(errand);
                    return socket;
                })
                .onFailure(failure -> fail(errand, failure));
    }

    void fail(UpstreamConnection.Errand errand, Throwable failure) {
        if (errand.answer().tryFail(failure)) {
            log.accept(failure);
        }
    }

    /** Takes back a free connection. An upstream that says how long it keeps one is believed for half that time. */
    void keep(UpstreamConnection connection, HttpHeaders lastAnswer) {
        long milliseconds = KEEP_ALIVE_MILLISECONDS;
        String promise = lastAnswer.get(KEEP_ALIVE);
        Matcher seconds = promise == null ? null : TIMEOUT.matcher(promise);
        if (seconds != null && seconds.find()) {
            milliseconds = Math.min(milliseconds, 500 * Long.parseLong(seconds.group(1)));
        }
        spares.addLast(new Spare(connection, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(milliseconds)));
        sweepLater();
    }

    private void sweepLater() {
        if (!isSweepDue && !spares.isEmpty()) {
            isSweepDue = true;
            // A timer that is set from a Netty handler has no context, and may fire on another loop.
            loop.owner()
                    .setTimer(
                            KEEP_ALIVE_MILLISECONDS / 3,
                            timer -> loop.runOnContext(now -> {
                                isSweepDue = false;
                                spares.removeIf(UpstreamPool::closeIfUnfit);
                                sweepLater();
                            }));
        }
    }

    private static boolean closeIfUnfit(Spare spare) {
        boolean isUnfit = !spare.connection.isIdle() || spare.expiry - System.nanoTime() <= 0;
        if (isUnfit) {
            spare.connection.close();
        }
        return isUnfit;
    }
}
