package org.choreogate.routes.proxy;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.AsyncResult;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.RoutingContext;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Violation;
import org.choreogate.conformance.model.Service;
import org.choreogate.cxf.Observation;
import org.choreogate.routes.proxy.Answer.Blame;

/**
 * One call through the proxy: hold the request, judge it, mediate and forward, judge the answer, send it. If the
 * caller goes away the call goes on, since the engine does too and its answer belongs to the conversation.
 */
final class Relay {
    /** A body longer than this is judged off the event loop, so that small calls do not wait for it. */
    private static final int QUICK_BYTES = 256 << 10;

    private final HttpServerRequest request;
    private final ProxyConfiguration configuration;
    private final Route route;
    private final Forwarder forwarder;
    private final Allowance allowance;
    private final Duration timeout;
    private final int limit;
    /** Answers come on its thread but outside it, where Vert.x itself might choose another loop. */
    private final Context loop;

    private Observation observation = Observation.NONE;
    private Optional<Recorder.Entry> recorded = Optional.empty();
    private long forwardedAt;

    Relay(
            RoutingContext context,
            ProxyConfiguration configuration,
            Route route,
            Forwarder forwarder,
            Allowance allowance,
            Duration timeout) {
        this.request = context.request();
        this.configuration = configuration;
        this.route = route;
        this.forwarder = forwarder;
        this.allowance = allowance;
        this.timeout = timeout;
        this.loop = context.vertx().getOrCreateContext();
        this.limit = configuration.monitor().options().maxBodyBytes();
    }

    /** @param done hears a failure if a connection broke while a body was on its way, which only a reset can tell */
    void run(Handler<AsyncResult<Void>> done) {
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        // The loop first reads all that is ready, so that one wake-up of a caller serves several answers.
        HeldBytes.read(request, loop, limit, allowance)
                .compose(this::serve)
                .onComplete(answer -> loop.runOnContext(now -> send(answer).onComplete(done)));
    }

    private Future<Answer> serve(Body body) {
        String target = request.query() == null ? route.path() : route.path() + "?" + request.query();
        Call call = new Call(route.service(), route.upstream(), request.method(), target, request.headers(), body);
        if (body.length() == 0 && !HttpMethod.POST.equals(call.method())) {
            forwardedAt = System.nanoTime();
            return forward(call)
                    .compose(answer -> Descriptions.areAskedFor(call)
                            ? work(answer.body(), () -> descriptions().rewrite(answer))
                            : Future.succeededFuture(answer))
                    .otherwise(failure -> unanswered());
        }
        return work(body, () -> admit(call)).compose(admitted -> {
            if (observation.refusal().isPresent()) {
                body.discard();
                return Future.succeededFuture(refusal(observation.refusal().get(), Blame.CALLER));
            }
            return mediate(admitted).transform(answer -> {
                if (answer.succeeded()) {
                    return work(answer.result().body(), () -> judge(answer.result()));
                }
                body.discard();
                observation.ended(false);
                recorded.ifPresent(Recorder.Entry::failed);
                return Future.succeededFuture(unanswered());
            });
        });
    }

    /** Judges a request, and returns what is to be forwarded if it is not refused. */
    private Call admit(Call call) {
        Payload payload = call.body().payload(call.headers());
        Monitor monitor = configuration.monitor();
        Optional<Service> service = route.toCaller() ? monitor.callbackFor(payload) : call.service();
        observation = Observation.of(monitor, service.map(Service::name).orElse(""), payload);
        if (service.isEmpty() || observation.refusal().isPresent()) {
            return call;
        }
        recorded = configuration
                .recorder()
                .map(recorder -> recorder.request(service.get().name(), payload));
        List<URI> callers = configuration.upstreams().callers();
        if (callers.isEmpty()) {
            return call;
        }
        Call known = new Call(service, call.upstream(), call.method(), call.target(), call.headers(), call.body());
        Optional<byte[]> redirected = XmlText.of(payload, limit)
                .flatMap(envelope -> ReplyTo.rewrite(envelope, callers, addressForUpstreams()));
        if (redirected.isEmpty()) {
            observation.callbacksBypass();
        }
        return redirected.map(known::withBody).orElse(known);
    }

    private Future<Answer> mediate(Call call) {
        forwardedAt = System.nanoTime();
        try {
            return configuration.mediation().around(call.seen(observation.trail()), this::forward);
        } catch (RuntimeException e) {
            return Future.failedFuture(e);
        }
    }

    private Future<Answer> forward(Call call) {
        SocketAddress address = request.connection().remoteAddress();
        String caller = address == null ? "unknown" : address.hostAddress();
        Promise<Answer> answer = Promise.promise();
        if (loop.equals(Vertx.currentContext())) {
            forwarder.forward(call, caller, limit, allowance, answer);
        } else {
            loop.runOnContext(now -> forwarder.forward(call, caller, limit, allowance, answer));
        }
        return answer.future();
    }

    private Answer judge(Answer answer) {
        Payload payload = answer.body().payload(answer.headers());
        if (payload.length() > 0 || answer.status() / 100 != 2 || observation.awaitsReply()) {
            recorded.ifPresent(entry -> entry.answered(answer.status(), payload));
        }
        Optional<Violation> refusal = observation.answered(answer.status(), payload);
        if (refusal.isEmpty()) {
            return answer;
        }
        loop.runOnContext(now -> answer.body().discard());
        return refusal(refusal.get(), Blame.SERVICE);
    }

    private Future<Void> send(AsyncResult<Answer> answer) {
        try {
            return answer.succeeded() ? send(answer.result()) : Future.failedFuture(answer.cause());
        } catch (RuntimeException e) {
            return Future.failedFuture(e);
        }
    }

    private Future<Void> send(Answer answer) {
        HttpServerResponse response = request.response();
        if (response.closed()) {
            answer.body().discard();
            return Future.succeededFuture();
        }
        response.setStatusCode(answer.status());
        if (!HttpResponseStatus.valueOf(answer.status()).reasonPhrase().equals(answer.reason())) {
            response.setStatusMessage(answer.reason());
        }
        Headers.copyEndToEnd(answer.headers(), response.headers());
        String location = answer.status() / 100 == 3 ? answer.headers().get(HttpHeaders.LOCATION) : null;
        if (location != null) {
            response.putHeader(HttpHeaders.LOCATION, descriptions().relocate(location));
        }
        if (!answer.body().isComplete() && !response.headers().contains(HttpHeaders.CONTENT_LENGTH)) {
            response.setChunked(true);
        }
        return answer.body().writeTo(response);
    }

    /** Status 500 is the one under which every SOAP client reads a fault. */
    private Answer refusal(Violation violation, Blame blame) {
        return Answer.fault(500, isSoap12(), blame, Observation.faultString(violation));
    }

    /** The cause may name hosts behind the proxy, so it goes only to the log. */
    private Answer unanswered() {
        return System.nanoTime() - forwardedAt >= timeout.toNanos()
                ? Answer.fault(504, isSoap12(), Blame.SERVICE, "The service did not answer in time.")
                : Answer.fault(502, isSoap12(), Blame.SERVICE, "The service cannot be reached.");
    }

    private boolean isSoap12() {
        return observation.isSoap12() || Headers.announceSoap12(request.headers());
    }

    private <T> Future<T> work(Body body, Supplier<T> task) {
        return body.length() <= QUICK_BYTES
                ? Future.succeededFuture(task.get())
                : loop.executeBlocking(task::get, false);
    }

    /** A caller is told the address by which it came. */
    private Descriptions descriptions() {
        String address = configuration.publicAddress().map(URI::toString).orElseGet(() -> Addresses.parse(
                        request.scheme() + "://" + request.getHeader(HttpHeaders.HOST))
                .filter(named -> request.headers().contains(HttpHeaders.HOST))
                .map(Addresses::origin)
                .orElseGet(this::socketAddress));
        return new Descriptions(configuration, route, address + route.mount());
    }

    /** An engine is never sent to an address that a caller's {@code Host} header chose. */
    private String addressForUpstreams() {
        return configuration.publicAddress().map(URI::toString).orElseGet(this::socketAddress) + route.mount();
    }

    private String socketAddress() {
        SocketAddress local = request.localAddress();
        return Addresses.of(request.isSSL(), local.hostAddress(), local.port());
    }
}
