package org.choreogate.routes.proxy;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.choreogate.cxf.Sweeper;

/**
 * A reverse proxy that shows its traffic to a monitor. Mount it with {@code router.route().handler(proxy)}, on a
 * router or a sub-router, on an event loop and ahead of any handler that reads bodies. A request for which it has no upstream goes to the
 * next handler. It tells its monitor the time.
 */
public final class SoapProxy implements Handler<RoutingContext> {
    private final Transport transport;
    private final Forwarder forwarder;
    private final AtomicLong unheldBytes;
    private final Sweeper sweeper;
    private final LongAdder underWay = new LongAdder();
    private volatile ProxyConfiguration configuration;

    public SoapProxy(Vertx vertx, Transport transport, ProxyConfiguration configuration) {
        this.transport = transport;
        this.configuration = configuration;
        this.forwarder = new Forwarder(vertx, transport);
        this.unheldBytes = new AtomicLong(transport.maxHeldBytes());
        this.sweeper = new Sweeper(() -> configuration().monitor());
    }

    public ProxyConfiguration configuration() {
        return configuration;
    }

    /** Applies to the requests that arrive from now on. */
    public void configure(ProxyConfiguration configuration) {
        this.configuration = configuration;
    }

    @Override
    public void handle(RoutingContext context) {
        ProxyConfiguration current = configuration;
        Optional<Route> route = Route.of(context, current);
        if (route.isEmpty()) {
            context.next();
        } else {
            Allowance allowance = new Allowance(unheldBytes);
            Relay relay = new Relay(context, current, route.get(), forwarder, allowance, transport.timeout());
            underWay.increment();
            relay.run(result -> {
                allowance.release();
                underWay.decrement();
                if (result.failed()) {
                    context.response().reset();
                }
            });
        }
    }

    public long callsUnderWay() {
        return underWay.sum();
    }

    public Future<Void> close() {
        sweeper.close();
        return forwarder.close();
    }
}
