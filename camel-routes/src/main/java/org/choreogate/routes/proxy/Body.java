package org.choreogate.routes.proxy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.streams.Pipe;
import io.vertx.core.streams.WriteStream;
import java.util.Arrays;
import java.util.Objects;
import org.choreogate.conformance.Payload;
import org.jspecify.annotations.Nullable;

/** An HTTP body as it travels: the bytes that are held and, if it was too long to hold, the stream of the others. */
public final class Body {
    private final byte[] held;
    private final int length;
    private final @Nullable Rest rest;

    /** @param abandon frees the source's connection, which a pipe that fails may leave paused for good */
    record Rest(Pipe<Buffer> pipe, Runnable abandon) {}

    Body(byte[] held, int length, @Nullable Rest rest) {
        this.held = held;
        this.length = length;
        this.rest = rest;
    }

    public static Body of(byte[] bytes) {
        return new Body(bytes, bytes.length, null);
    }

    /** Whether all of it is held. A body that is not can be sent only once. */
    public boolean isComplete() {
        return rest == null;
    }

    /** How many bytes are held. */
    public int length() {
        return length;
    }

    /** A copy of the bytes that are held. */
    public byte[] bytes() {
        return Arrays.copyOf(held, length);
    }

    /** Lets go of a body that will not be sent, so that its connection is not kept waiting. */
    public void discard() {
        if (rest != null) {
            rest.pipe.close();
            rest.abandon.run();
        }
    }

    /** As the monitor reads it. */
    public Payload payload(MultiMap headers) {
        return new Payload(
                held,
                length,
                isComplete(),
                headers.get(HttpHeaders.CONTENT_TYPE),
                headers.get(HttpHeaders.CONTENT_ENCODING),
                headers.get(Headers.SOAP_ACTION));
    }

    ByteBuf held() {
        return Unpooled.wrappedBuffer(held, 0, length);
    }

    /** If the source breaks off, the target is not ended, so that half a body never looks whole. */
    Future<Void> writeTo(WriteStream<Buffer> target) {
        if (rest == null) {
            return length == 0 ? target.end() : target.end(first());
        }
        return streamTo(target).compose(all -> target.end());
    }

    /** Writes a body that is not complete, and leaves the target open. */
    Future<Void> streamTo(WriteStream<Buffer> target) {
        target.write(first());
        Rest source = Objects.requireNonNull(rest);
        return source.pipe.endOnComplete(false).to(target).onFailure(failure -> source.abandon.run());
    }

    @SuppressWarnings("deprecation") // The only way to make a Buffer without a copy.
    private Buffer first() {
        return Buffer.buffer(held());
    }
}
