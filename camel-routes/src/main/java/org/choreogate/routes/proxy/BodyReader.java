package org.choreogate.routes.proxy;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.streams.ReadStream;
import java.util.Arrays;

/** Gathers a body until it ends, passes a limit, or uses up its allowance. */
final class BodyReader implements Handler<Buffer> {
    /** A declared length is believed only this far before the bytes have come. */
    private static final int TRUSTED_BYTES = 256 << 10;

    private static final byte[] NOTHING = {};

    private final Promise<Body> body = Promise.promise();
    private final ReadStream<Buffer> source;
    private final long declared;
    private final int limit;
    private final Allowance allowance;
    private byte[] held = NOTHING;
    private int length;

    private BodyReader(ReadStream<Buffer> source, long declared, int limit, Allowance allowance) {
        this.source = source;
        this.declared = declared;
        this.limit = limit;
        this.allowance = allowance;
    }

    static Future<Body> read(ReadStream<Buffer> source, MultiMap headers, int limit, Allowance allowance) {
        String declared = headers.get(HttpHeaders.CONTENT_LENGTH);
        BodyReader reader = new BodyReader(source, declared == null ? -1 : Long.parseLong(declared), limit, allowance);
        source.exceptionHandler(reader.body::tryFail);
        source.endHandler(end -> reader.body.tryComplete(new Body(reader.held, reader.length, null)));
        source.handler(reader);
        source.resume();
        return reader.body.future();
    }

    @Override
    public void handle(Buffer chunk) {
        int needed = length + chunk.length();
        boolean holdsMore = needed <= limit;
        if (needed > held.length) {
            long wanted = declared < 0 ? 2L * needed : Math.min(declared, Math.max(TRUSTED_BYTES, 4L * needed));
            int capacity = (int) Math.max(needed, Math.min(wanted, limit));
            if (!allowance.grow(held.length, capacity)) {
                capacity = needed;
                holdsMore = needed <= Allowance.FREE_BYTES && holdsMore;
            }
            held = Arrays.copyOf(held, capacity);
        }
        chunk.getBytes(held, length);
        length = needed;
        if (!holdsMore) {
            body.tryComplete(new Body(held, length, source.pipe()));
        }
    }
}
