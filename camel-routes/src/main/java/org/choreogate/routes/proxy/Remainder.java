package org.choreogate.routes.proxy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelConfig;
import io.vertx.core.Context;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.ReadStream;
import io.vertx.core.streams.impl.InboundBuffer;
import org.jspecify.annotations.Nullable;

/** The part of an answer's body that is too long to hold. While nobody takes it, its connection is not read. */
final class Remainder implements ReadStream<Buffer> {
    private final InboundBuffer<Object> waiting;
    private final ChannelConfig connection;
    private @Nullable Handler<Buffer> onChunk;
    private @Nullable Handler<@Nullable Void> onEnd;
    private @Nullable Handler<Throwable> onFailure;

    Remainder(Context loop, ChannelConfig connection) {
        waiting = new InboundBuffer<>(loop);
        this.connection = connection;
        waiting.drainHandler(drained -> connection.setAutoRead(true));
        waiting.handler(next -> {
            if (next instanceof Buffer chunk) {
                if (onChunk != null) {
                    onChunk.handle(chunk);
                }
            } else if (onEnd != null) {
                onEnd.handle(null);
            }
        });
    }

    void add(ByteBuf chunk) {
        if (chunk.isReadable() && !waiting.write(Buffer.buffer(ByteBufUtil.getBytes(chunk)))) {
            connection.setAutoRead(false);
        }
    }

    /** The connection is free from now on, however much still waits here. */
    void end() {
        waiting.drainHandler(null);
        connection.setAutoRead(true);
        waiting.write(InboundBuffer.END_SENTINEL);
    }

    void fail(Throwable failure) {
        if (onFailure != null) {
            onFailure.handle(failure);
        }
    }

    @Override
    public Remainder handler(@Nullable Handler<Buffer> handler) {
        onChunk = handler;
        return this;
    }

    @Override
    public Remainder endHandler(@Nullable Handler<@Nullable Void> handler) {
        onEnd = handler;
        return this;
    }

    @Override
    public Remainder exceptionHandler(@Nullable Handler<Throwable> handler) {
        onFailure = handler;
        return this;
    }

    @Override
    public Remainder pause() {
        waiting.pause();
        return this;
    }

    @Override
    public Remainder resume() {
        return fetch(Long.MAX_VALUE);
    }

    @Override
    public Remainder fetch(long chunks) {
        waiting.fetch(chunks);
        return this;
    }
}
