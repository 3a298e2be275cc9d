package org.choreogate.integration.gateway;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.concurrent.atomic.LongAdder;

/** An engine that takes any load, and answers the builder's messages. A word in a request's query makes it misbehave. */
public final class Upstream implements AutoCloseable {
    /** It never answers. */
    public static final String STALL = "?stall";

    /** It sends half of its answer. */
    public static final String HALF = "?half";

    /** It answers with more than the monitor holds. */
    public static final String FLOOD = "?flood";

    private static final Buffer PADDING = Buffer.buffer(" ".repeat(12 << 20));

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final LongAdder requests = new LongAdder();
    private final int port;

    public Upstream() {
        port = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> answer(request, body.toString())))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    private void answer(HttpServerRequest request, String body) {
        requests.increment();
        Buffer answer = Buffer.buffer(body.replaceAll("<(/?)m:(\\w+)", "<$1m:$2Response"));
        HttpServerResponse response = request.response().putHeader("Content-Type", "text/xml");
        switch ("?" + request.query()) {
            case STALL -> {}
            case HALF -> response.setChunked(true).write(answer.slice(0, answer.length() / 2));
            case FLOOD -> response.setChunked(true).write(answer).compose(written -> response.end(PADDING));
            default -> response.end(answer);
        }
    }

    public String address() {
        return "http://127.0.0.1:" + port;
    }

    /** How many whole requests have come. */
    public long requests() {
        return requests.sum();
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}
