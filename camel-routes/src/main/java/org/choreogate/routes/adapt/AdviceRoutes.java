package org.choreogate.routes.adapt;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.FilterDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.AsyncProcessorSupport;
import org.apache.camel.support.DefaultExchange;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.gate.adaptation.JoinPoint;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.routes.proxy.Answer;
import org.choreogate.routes.proxy.Call;

/**
 * One set of adaptations as running routes. No step holds a thread while it waits, because calls nest through the
 * proxy. The routes stop when they have been replaced and their last call has ended.
 */
final class AdviceRoutes {
    private final CamelContext camel = new DefaultCamelContext();
    private final Map<String, AdaptedService> services = new HashMap<>();
    private final Map<Endpoint, AsyncProducer> entrances = new HashMap<>();
    private final Map<String, Endpoint> routes = new HashMap<>();
    private final Map<Endpoint, JoinPoint> joinPoints = new HashMap<>();

    /** The routes of the model whose requests need nothing. */
    private final Set<String> untouched = new HashSet<>();

    private final Recollection recollection;
    private final Adapter.Setting setting;
    private final Advisor advisor;

    /** The calls under way, and one more until it is replaced. */
    private final AtomicInteger users = new AtomicInteger(1);

    AdviceRoutes(Weaving weaving, MonitorModel model, Adapter.Setting setting, Function<History, String> marks) {
        this.setting = setting;
        advisor = new Advisor(weaving, setting);
        weaving.joinPoints().forEach(point -> joinPoints.put(point.operation().endpoint(), point));
        Set<Endpoint> openings = weaving.openings().keySet();
        for (Route route : model.routes()) {
            String name = Event.nameOf(model, route);
            Endpoint endpoint = new Endpoint(
                    model.services().get(route.service()).name(),
                    route.signature().operation());
            routes.put(name, endpoint);
            if (!joinPoints.containsKey(endpoint) && !openings.contains(endpoint)) {
                untouched.add(name);
            }
        }
        recollection = new Recollection(weaving, routes, marks);
        List<JoinPoint> points = weaving.joinPoints().stream()
                .filter(point -> !point.aspects().isEmpty())
                .toList();
        points.stream()
                .collect(Collectors.groupingBy(
                        point -> point.operation().service().name()))
                .forEach((name, own) ->
                        services.put(name, new AdaptedService(name, own, model, setting.maxBodyBytes())));
        try {
            camel.addRoutes(new RouteBuilder() {
                @Override
                public void configure() {
                    errorHandler(noErrorHandler());
                    for (int i = 0; i < points.size(); i++) {
                        define(from("direct:" + i).routeId("adaptation-" + i), points.get(i));
                    }
                }
            });
            camel.start();
            for (int i = 0; i < points.size(); i++) {
                AsyncProducer entrance = camel.getEndpoint("direct:" + i).createAsyncProducer();
                camel.addService(entrance);
                entrances.put(points.get(i).operation().endpoint(), entrance);
            }
        } catch (Exception e) {
            camel.stop();
            throw new IllegalStateException("the routes of the adaptations cannot start", e);
        }
    }

    private void define(RouteDefinition route, JoinPoint point) {
        point.onRequest().forEach(aspect -> define(route, aspect));
        route.filter(exchange -> journey(exchange).isUnanswered())
                .process(new Step(journey -> journey.forward(journey.call())))
                .end();
        point.afterwards().forEach(aspect -> define(route, aspect));
    }

    private void define(RouteDefinition route, Aspect aspect) {
        FilterDefinition advised = route.process(new Step(journey -> advisor.select(aspect, journey)))
                .filter(exchange -> journey(exchange).isSelected);
        for (Advice advice : aspect.adaptation().advice()) {
            advised.process(new Step(journey -> advisor.apply(advice, aspect, journey)));
        }
        advised.end();
    }

    /** A request that the monitor has recognised is not read again. */
    boolean concern(Call call) {
        if (call.trail().isPresent()) {
            return !untouched.contains(call.trail().get().route());
        }
        return call.service().isPresent()
                && services.containsKey(call.service().get().name());
    }

    boolean acquire() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            Thread stopper = new Thread(camel::stop, "adaptations-stop");
            stopper.setDaemon(true);
            stopper.start();
        }
    }

    Future<Answer> run(Call call, Function<Call, Future<Answer>> forward) {
        Endpoint known = call.trail().map(trail -> routes.get(trail.route())).orElse(null);
        if (known != null) {
            recollection.open(call.trail().orElseThrow(), known);
            JoinPoint point = joinPoints.get(known);
            return point == null ? forward.apply(call) : run(call, forward, point);
        }
        AdaptedService service =
                call.service().map(named -> services.get(named.name())).orElse(null);
        if (service == null) {
            return forward.apply(call);
        }
        List<String> operations = service.operationsOf(call);
        List<JoinPoint> candidates = service.at(operations);
        if (candidates.size() == 1 && operations.size() == 1) {
            return run(call, forward, candidates.get(0));
        }
        if (candidates.stream().flatMap(point -> point.aspects().stream()).allMatch(aspect -> aspect.adaptation()
                .onlyNotifies())) {
            return forward.apply(call);
        }
        call.body().discard();
        return Future.succeededFuture(Answer.fault(
                500,
                Soap.isAnnounced12(call.headers()),
                Answer.Blame.CALLER,
                "The request's operation cannot be told."));
    }

    private Future<Answer> run(Call call, Function<Call, Future<Answer>> forward, JoinPoint point) {
        Map<String, Recollection.Cued> cued = recollection.test(point, call.trail());
        Runnable step = () -> recollection.step(point, call.trail());
        if (point.aspects().stream().allMatch(aspect -> cued.get(aspect.name()) == Recollection.Cued.NO)) {
            step.run();
            return forward.apply(call);
        }
        AdaptedService service =
                Objects.requireNonNull(services.get(point.operation().service().name()));
        return run(new Journey(call, forward, service, point, cued, step, setting.maxBodyBytes()));
    }

    private Future<Answer> run(Journey journey) {
        Promise<Answer> outcome = Promise.promise();
        Exchange exchange = new DefaultExchange(camel);
        exchange.getIn().setBody(journey);
        Objects.requireNonNull(entrances.get(journey.point.operation().endpoint()))
                .process(
                        exchange,
                        wasSynchronous -> journey.context.runOnContext(now -> {
                            Exception failure = exchange.getException();
                            journey.finish(failure).onComplete(outcome);
                        }));
        return outcome.future();
    }

    private static Journey journey(Exchange exchange) {
        return Objects.requireNonNull(exchange.getIn().getBody(Journey.class));
    }

    /** Runs on the event loop of its call, unless that has got its last answer. */
    private static final class Step extends AsyncProcessorSupport {
        private final Function<Journey, Future<?>> action;

        Step(Function<Journey, Future<?>> action) {
            this.action = action;
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            Journey journey = journey(exchange);
            if (journey.isOver()) {
                callback.done(true);
                return true;
            }
            journey.context.runOnContext(now -> Future.succeededFuture(journey)
                    .compose(action::apply)
                    .onComplete(result -> {
                        exchange.setException(result.cause());
                        callback.done(false);
                    }));
            return false;
        }
    }
}
