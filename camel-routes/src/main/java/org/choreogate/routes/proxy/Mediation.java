package org.choreogate.routes.proxy;

import io.vertx.core.Future;
import java.util.function.Function;

/**
 * What happens between recognising a request and forwarding it. The monitor sees the request before, and the answer
 * that comes out, so it judges what the caller sent and gets.
 */
@FunctionalInterface
public interface Mediation {
    Mediation NONE = (call, forward) -> forward.apply(call);

    /**
     * Runs on an event loop, and must not block it. It may forward this call, others, several or none, and must
     * {@link Body#discard} each body that it does not pass on. A failed future is answered as an upstream that is down.
     */
    Future<Answer> around(Call call, Function<Call, Future<Answer>> forward);
}
