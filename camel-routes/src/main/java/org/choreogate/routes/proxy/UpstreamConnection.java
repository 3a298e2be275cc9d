package org.choreogate.routes.proxy;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequestEncoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.ReferenceCountUtil;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.http.impl.headers.HeadersMultiMap;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.impl.NetSocketInternal;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries one call at a time to an upstream. Netty's codec speaks HTTP here directly, which costs less than Vert.x's
 * client. The socket behind it does TLS, and streams the requests that are too long to hold. Used on its event loop only.
 */
@SuppressWarnings("FutureReturnValueIgnored") // What fails on the channel ends in exceptionCaught or channelInactive.
final class UpstreamConnection extends ChannelInboundHandlerAdapter {
    private enum State {
        IDLE,
        AWAITING,
        HOLDING,
        STREAMING,
        /** Bytes that came with the answer's last ones may still show that the connection is unfit. */
        ANSWERED,
        CLOSED
    }

    /** A request, and where its answer goes. */
    record Errand(
            HttpMethod method,
            String target,
            HttpHeaders headers,
            Body body,
            int limit,
            Allowance allowance,
            Promise<Answer> answer) {}

    private final NetSocket socket;
    private final UpstreamPool pool;
    private final Decoder decoder = new Decoder();
    private final ChannelHandlerContext channel;
    private State state = State.IDLE;
    private @Nullable Errand errand;
    private @Nullable HttpResponse head;
    private @Nullable HeldBytes held;
    private @Nullable Remainder remainder;
    private boolean isSent;

    UpstreamConnection(NetSocket socket, UpstreamPool pool) {
        this.socket = socket;
        this.pool = pool;
        ChannelHandlerContext last = ((NetSocketInternal) socket).channelHandlerContext();
        channel = last.pipeline()
                .addBefore(last.name(), null, decoder)
                .addBefore(last.name(), null, new HttpRequestEncoder())
                .addBefore(last.name(), null, this)
                .context(this);
    }

    boolean isIdle() {
        return state == State.IDLE;
    }

    void send(Errand next) {
        errand = next;
        state = State.AWAITING;
        isSent = next.body.isComplete();
        if (isSent) {
            channel.write(
                    new DefaultFullHttpRequest(
                            HttpVersion.HTTP_1_1,
                            next.method,
                            next.target,
                            next.body.held(),
                            next.headers,
                            EmptyHttpHeaders.INSTANCE),
                    channel.voidPromise());
            // The loop first reads all that is ready, so that one wake-up of the upstream serves several calls.
            channel.executor().execute(channel::flush);
            return;
        }
        channel.write(
                new DefaultHttpRequest(HttpVersion.HTTP_1_1, next.method, next.target, next.headers),
                channel.voidPromise());
        next.body
                .streamTo(socket)
                .onComplete(
                        all -> {
                            isSent = true;
                            channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT, channel.voidPromise());
                        },
                        this::fail);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (message instanceof HttpObject part && part.decoderResult().isFailure()) {
                fail(part.decoderResult().cause());
            } else if (state == State.AWAITING) {
                begin(message);
            } else if (state == State.HOLDING) {
                hold((HttpContent) message);
            } else if (state == State.STREAMING) {
                stream((HttpContent) message);
            } else {
                close();
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    /** An interim answer, such as 100 Continue, is skipped. */
    private void begin(Object message) {
        if (message instanceof HttpResponse response
                && response.status().codeClass() != HttpStatusClass.INFORMATIONAL) {
            Errand current = Objects.requireNonNull(errand);
            head = response;
            held = new HeldBytes(
                    response.headers().get(HttpHeaderNames.CONTENT_LENGTH), current.limit, current.allowance);
            state = State.HOLDING;
        }
    }

    private void hold(HttpContent chunk) {
        HeldBytes bytes = Objects.requireNonNull(held);
        boolean holdsMore = bytes.add(chunk.content());
        if (chunk instanceof LastHttpContent) {
            state = State.ANSWERED;
            deliver(bytes.whole());
        } else if (!holdsMore) {
            state = State.STREAMING;
            Remainder rest = new Remainder(pool.loop, channel.channel().config());
            remainder = rest;
            deliver(bytes.followedBy(rest, () -> pool.loop.runOnContext(now -> abandon(rest))));
        }
    }

    /** An answer that nobody takes may have no end. If it has ended, the connection may be another call's by now. */
    private void abandon(Remainder rest) {
        if (rest.equals(remainder)) {
            close();
        }
    }

    private void deliver(Body body) {
        HttpResponse response = Objects.requireNonNull(head);
        held = null;
        Objects.requireNonNull(errand)
                .answer
                .complete(new Answer(
                        response.status().code(),
                        response.status().reasonPhrase(),
                        (MultiMap) response.headers(),
                        body));
    }

    private void stream(HttpContent chunk) {
        Remainder rest = Objects.requireNonNull(remainder);
        rest.add(chunk.content());
        if (chunk instanceof LastHttpContent) {
            state = State.ANSWERED;
            remainder = null;
            rest.end();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (state != State.ANSWERED) {
            return;
        }
        HttpResponse response = Objects.requireNonNull(head);
        Errand done = Objects.requireNonNull(errand);
        if (isSent
                && decoder.isDrained()
                && HttpUtil.isKeepAlive(response)
                && !done.headers.contains(HttpHeaderNames.CONNECTION)
                && !done.method.equals(HttpMethod.CONNECT)) {
            state = State.IDLE;
            errand = null;
            head = null;
            pool.keep(this, response.headers());
        } else {
            close();
        }
    }

    /** Closing alone would make a body that ends with the connection look whole. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent) {
            fail(new IOException("it stayed silent"));
        } else {
            context.fireUserEventTriggered(event);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        fail(failure);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (state != State.CLOSED) {
            fail(new IOException("it closed the connection"));
        }
        context.fireChannelInactive();
    }

    private void fail(Throwable failure) {
        Errand current = errand;
        close();
        if (remainder != null) {
            remainder.fail(failure);
        }
        if (current != null) {
            pool.fail(current, failure);
        }
    }

    void close() {
        state = State.CLOSED;
        channel.close();
    }

    private final class Decoder extends HttpResponseDecoder {
        private boolean isAmidHead;

        Decoder() {
            super(new HttpDecoderConfig()
                    .setMaxHeaderSize(Transport.MAX_HEADER_BYTES)
                    .setMaxChunkSize(Transport.MAX_CHUNK_BYTES));
        }

        @Override
        protected HttpMessage createMessage(String[] line) {
            HttpResponse response = new DefaultHttpResponse(
                    HttpVersion.valueOf(line[0]),
                    HttpResponseStatus.valueOf(Integer.parseInt(line[1]), line[2]),
                    HeadersMultiMap.httpHeaders());
            isAmidHead = true;
            return response;
        }

        @Override
        protected boolean isContentAlwaysEmpty(HttpMessage message) {
            isAmidHead = false;
            return (errand != null && errand.method.equals(HttpMethod.HEAD)) || super.isContentAlwaysEmpty(message);
        }

        /** Whether no byte has come since the last answer ended. */
        boolean isDrained() {
            return actualReadableBytes() == 0 && !isAmidHead;
        }
    }
}
