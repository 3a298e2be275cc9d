package org.choreogate.routes.adapt;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import net.sf.saxon.s9api.XdmValue;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.gate.adaptation.JoinPoint;
import org.choreogate.routes.proxy.Answer;
import org.choreogate.routes.proxy.Call;
import org.jspecify.annotations.Nullable;

/** One call on its way through the route of its join point. Its steps run one after the other. */
final class Journey {
    final Context context = Objects.requireNonNull(Vertx.currentContext());
    final AdaptedService service;
    final JoinPoint point;
    final Map<String, Recollection.Cued> cued;

    /** Makes the request count in its conversation. */
    final Runnable count;

    /** Whether the adaptation whose turn it is applies. */
    boolean isSelected;

    private final Function<Call, Future<Answer>> upstream;
    private final int limit;
    private Call call;
    private Soap request;
    private @Nullable Answer answer;
    private @Nullable Soap response;
    private boolean isForwarded;
    private boolean isOver;

    Journey(
            Call call,
            Function<Call, Future<Answer>> upstream,
            AdaptedService service,
            JoinPoint point,
            Map<String, Recollection.Cued> cued,
            Runnable count,
            int limit) {
        this.cued = cued;
        this.count = count;
        this.upstream = upstream;
        this.service = service;
        this.point = point;
        this.limit = limit;
        this.call = call;
        request = new Soap(call.body(), call.headers(), limit);
    }

    Call call() {
        return call;
    }

    Soap request() {
        return request;
    }

    Soap response() {
        return Objects.requireNonNull(response);
    }

    /** The message that an adaptation is about: the reply if there is one, and otherwise the request. */
    Soap message() {
        return hasReply() && response != null ? response : request;
    }

    boolean hasReply() {
        return point.operation().signature().hasReply();
    }

    boolean isUnanswered() {
        return answer == null;
    }

    /** Whether no more advice applies. */
    boolean isOver() {
        return isOver;
    }

    /** It may parse the reply, since some stacks send a fault under the status 200. */
    boolean hasSucceeded() {
        return answer != null
                && answer.status() / 100 == 2
                && (!hasReply() || (answer.body().length() > 0 && !response().isFault()));
    }

    /** Hands the request to its provider, or to another in that one's place. */
    Future<Answer> forward(Call target) {
        isForwarded = true;
        count.run();
        return upstream.apply(target).map(given -> {
            answer(given);
            return given;
        });
    }

    /** Sends a message of the advice's own, and lets go of what is not held of its answer. */
    Future<Answer> send(Call other) {
        return upstream.apply(other).onSuccess(given -> given.body().discard());
    }

    void answer(Answer given) {
        if (answer != null) {
            answer.body().discard();
        }
        answer = given;
        response = new Soap(given.body(), given.headers(), limit);
    }

    void end(Answer last) {
        answer(last);
        isOver = true;
    }

    /** Puts other bytes in the place of {@link #message}. */
    void replace(Soap.Bytes bytes) {
        if (answer == null) {
            call = call.withBody(bytes.content());
            call.headers().set(HttpHeaders.CONTENT_TYPE, bytes.type());
            request = new Soap(call.body(), call.headers(), limit);
        } else {
            Answer changed = answer.withBody(bytes.content());
            changed.headers().set(HttpHeaders.CONTENT_TYPE, bytes.type());
            answer(changed);
        }
    }

    /** The values of a condition's variables and a stylesheet's parameters. One that cannot be read is left out. */
    Map<String, XdmValue> variables() {
        Map<String, XdmValue> values = new HashMap<>();
        request.content().ifPresent(content -> values.put(Aspect.REQUEST, content));
        if (hasReply() && response != null) {
            response.content().ifPresent(content -> values.put(Aspect.RESPONSE, content));
        }
        return values;
    }

    Future<Answer> finish(@Nullable Exception failure) {
        if (!isForwarded) {
            call.body().discard();
        }
        if (failure != null && answer != null) {
            answer.body().discard();
        }
        return failure == null ? Future.succeededFuture(Objects.requireNonNull(answer)) : Future.failedFuture(failure);
    }
}
