package org.choreogate.routes.traffic;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.builder.RouteBuilder;
import org.choreogate.bpel.model.Digests;
import org.choreogate.cxf.MonitorMetrics;
import org.choreogate.gate.Batch;
import org.choreogate.kafka.Publisher;
import org.choreogate.routes.admission.Checks;
import org.choreogate.routes.flow.Onlooker;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.http.Visitor;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Outage;

/** Serves {@code /services/ENV/...} for each environment that has an upstream, and keeps its model up to date. */
public final class Traffic implements Onlooker, AutoCloseable {

    private static final int GRACE_MILLISECONDS = 5_000;
    private static final String OUTDATED = "The monitor's model may not be up to date";
    private static final String UNWRITTEN = "Violations wait in memory";

    /** @param gateway tells this gateway's observations from those of others */
    public record Place(String gateway, Path state, Path work) {}

    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final ExecutorService modelling = Executors.newSingleThreadExecutor(Batch::deepThread);
    private final TrafficSettings settings;
    private final Place place;
    private final Database database;
    private final Modeller modeller;
    private final Vertx vertx;
    private final MeterRegistry meters;
    private final Journal journal;
    private volatile boolean isClosing;

    public Traffic(
            TrafficSettings settings,
            Place place,
            Database database,
            Checks checks,
            Vertx vertx,
            MeterRegistry meters,
            Journal journal) {
        this.settings = settings;
        this.place = place;
        this.database = database;
        modeller = new Modeller(database, place.work, checks, meters);
        this.vertx = vertx;
        this.meters = meters;
        this.journal = journal;
    }

    public boolean observes(String environment) {
        return settings.upstreams().of(environment).isPresent();
    }

    public void mount(Router router) {
        Router services = Router.router(vertx);
        services.route().handler(context -> {
            Watch watch = watches.get(String.valueOf(context.pathParam("environment")));
            if (watch == null) {
                context.next();
            } else if (isClosing) {
                context.response().setStatusCode(503).end();
            } else {
                Visitor.shieldFromUpstream(context);
                watch.proxy.handle(context);
            }
        });
        // Without this, a SOAP client would get the form for logging in.
        services.route().handler(context -> {
            if (observes(String.valueOf(context.pathParam("environment")))) {
                context.response()
                        .setStatusCode(404)
                        .putHeader("Content-Type", Reply.TEXT)
                        .end("No live deployment has a service at this path.\n");
            } else {
                context.next();
            }
        });
        router.route("/services/:environment/*").subRouter(services);
    }

    @Override
    public CompletableFuture<Void> refresh(String environment) {
        return observes(environment)
                ? CompletableFuture.runAsync(() -> remodel(environment), modelling)
                : CompletableFuture.completedFuture(null);
    }

    /** Takes in what other gateways have admitted. */
    public void refreshAll() {
        if (!settings.upstreams().values().isEmpty()) {
            database.read(tables -> tables.environments().names())
                    .forEach(name -> refresh(name).join());
        }
    }

    private void remodel(String environment) {
        Outage.survive(OUTDATED, () -> {
            long revision = database.read(tables -> tables.environments().revision(environment));
            Watch watch = watch(environment);
            if (watch.revision != revision) {
                modeller.next(environment, watch.live).ifPresent(watch::update);
                watch.revision = revision;
            }
        });
    }

    private Watch watch(String environment) {
        Watch watch = watches.get(environment);
        if (watch == null) {
            Path file = place.state.resolve(
                    "conversations-" + Digests.of(environment).substring(0, 16) + ".jsonl");
            watch = new Watch(
                    environment, settings, vertx, file, meters, violation -> journal.add(environment, violation));
            new MonitorMetrics(watch.monitor, Tags.of("environment", environment)).bindTo(meters);
            watches.put(environment, watch);
        }
        return watch;
    }

    @Override
    public void report(String environment) {
        Watch watch = watches.get(environment);
        if (watch != null) {
            synchronized (watch) {
                Map<Long, Long> open = watch.memory.conversations();
                if (!open.equals(
                        database.read(tables -> tables.versions(environment).observed(place.gateway)))) {
                    database.update(tables -> {
                        tables.environments().lock(environment);
                        tables.versions(environment).observe(place.gateway, open);
                    });
                }
            }
        }
    }

    /** The routes that keep the database, the models and the saved conversations in step. */
    public RouteBuilder routes() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                every(250, "violations", () -> Outage.survive(UNWRITTEN, journal::flush));
                every(1_000, "models", () -> Outage.survive(OUTDATED, Traffic.this::refreshAll));
                every(5_000, "conversations", () -> watches.values().forEach(watch -> watch.memory.checkpoint()));
                every(5_000, "instances", () -> watches.keySet()
                        .forEach(name -> Outage.survive(
                                "Open conversations are not counted in the registry", () -> report(name))));
            }

            private void every(int milliseconds, String name, Runnable work) {
                from("timer:" + name + "?period=" + milliseconds).routeId(name).process(exchange -> work.run());
            }
        };
    }

    /** Lets the calls that are under way end, and then saves the conversations. Its routes must have stopped. */
    @Override
    public void close() {
        isClosing = true;
        modelling.shutdownNow();
        long deadline = System.currentTimeMillis() + GRACE_MILLISECONDS;
        for (Watch watch : watches.values()) {
            while (watch.proxy.callsUnderWay() > 0 && System.currentTimeMillis() < deadline) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
            watch.memory.save(watch.proxy.callsUnderWay() == 0);
            watch.proxy.close();
            watch.adapter.close();
            watch.publisher.ifPresent(Publisher::close);
        }
        Outage.survive("The last violations are lost", journal::flush);
    }
}
