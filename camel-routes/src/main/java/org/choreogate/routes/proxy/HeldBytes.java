package org.choreogate.routes.proxy;

import io.netty.buffer.ByteBuf;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.streams.ReadStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers a body until it ends, passes a limit, or uses up its allowance. */
final class HeldBytes {
    /** A declared length is believed only this far before the bytes have come. */
    private static final int TRUSTED_BYTES = 256 << 10;

    private static final byte[] NOTHING = {};

    private final long declared;
    private final int limit;
    private final Allowance allowance;
    private byte[] held = NOTHING;
    private int length;

    HeldBytes(@Nullable String contentLength, int limit, Allowance allowance) {
        this.declared = contentLength == null ? -1 : Long.parseLong(contentLength);
        this.limit = limit;
        this.allowance = allowance;
    }

    @SuppressWarnings("deprecation") // The only way to read a Buffer without a copy.
    static Future<Body> read(HttpServerRequest request, Context loop, int limit, Allowance allowance) {
        HeldBytes bytes = new HeldBytes(request.getHeader(HttpHeaders.CONTENT_LENGTH), limit, allowance);
        Promise<Body> body = Promise.promise();
        request.exceptionHandler(body::tryFail);
        request.endHandler(end -> body.tryComplete(bytes.whole()));
        request.handler(chunk -> {
            if (!bytes.add(chunk.getByteBuf())) {
                body.tryComplete(bytes.followedBy(request, () -> loop.runOnContext(now -> request.resume())));
            }
        });
        request.resume();
        return body.future();
    }

    /** Holds the chunk, and says whether there is room for another. */
    boolean add(ByteBuf chunk) {
        int needed = length + chunk.readableBytes();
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
        chunk.getBytes(chunk.readerIndex(), held, length, needed - length);
        length = needed;
        return holdsMore;
    }

    Body whole() {
        return new Body(held, length, null);
    }

    Body followedBy(ReadStream<Buffer> rest, Runnable abandon) {
        return new Body(held, length, new Body.Rest(rest.pipe(), abandon));
    }
}
