package org.choreogate.routes.traffic;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.LoggingLevel;
import org.apache.camel.builder.RouteBuilder;
import org.choreogate.bpel.model.Digests;
import org.choreogate.cxf.MonitorMetrics;
import org.choreogate.gate.Batch;
import org.choreogate.gate.report.PlainText;
import org.choreogate.routes.admission.Checks;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.flow.Onlooker;
import org.choreogate.routes.http.Visitor;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Version;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves {@code /services/ENV/...} for each environment that has an upstream, and keeps its model up to date. */
public final class Traffic implements Onlooker, AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Traffic.class);
    private static final int GRACE_MILLISECONDS = 5_000;

    /** @param gateway tells this gateway's observations from those of others */
    public record Place(String gateway, Path state, Path work) {}

    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final ExecutorService modeller = Executors.newSingleThreadExecutor(Batch::deepThread);
    private final TrafficSettings settings;
    private final Place place;
    private final Database database;
    private final Checks checks;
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
        this.checks = checks;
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
        router.route("/services/:environment/*").subRouter(services);
    }

    @Override
    public CompletableFuture<Void> refresh(String environment) {
        return observes(environment)
                ? CompletableFuture.runAsync(() -> remodel(environment), modeller)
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
        try {
            long revision = database.read(tables -> tables.environments().revision(environment));
            Watch watch = watch(environment);
            if (watch.revision != revision) {
                Optional<LiveModel> live = model(environment, watch);
                if (live.isPresent()) {
                    watch.update(live.get());
                }
                watch.revision = revision;
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("The monitor of {} is not up to date: {}", environment, e.toString());
        }
    }

    private Watch watch(String environment) throws IOException {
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

    /** If there is none, the last model stays, and the audit log says why. */
    private Optional<LiveModel> model(String environment, Watch watch) {
        List<Version> live =
                database.read(tables -> tables.versions(environment).live());
        try (Workspace workspace = new Workspace(database, place.work)) {
            return Optional.of(checks.limited(
                    environment, limits -> LiveModel.of(live, workspace, watch.engine, limits), result -> {
                        throw Refusal.unusable(String.join("; ", result.unfinished()));
                    }));
        } catch (RuntimeException e) {
            Refusal refusal =
                    Refusal.behind(e).filter(found -> found.status() < 500).orElseThrow(() -> e);
            String reason = String.valueOf(refusal.getMessage());
            LOG.warn("The monitor of {} keeps its last model: {}", environment, PlainText.of(reason));
            database.update(tables -> tables.audit().add("gateway", environment, "monitor-outdated", reason));
            return Optional.empty();
        }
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
                onException(JdbiException.class, IOException.class)
                        .handled(true)
                        .log(LoggingLevel.WARN, "${routeId}: ${exception.message}");
                from("timer:violations?period=250").routeId("violations").process(exchange -> journal.flush());
                from("timer:models?period=1000").routeId("models").process(exchange -> refreshAll());
                from("timer:conversations?period=5000").routeId("conversations").process(exchange -> {
                    for (Watch watch : watches.values()) {
                        watch.checkpoint();
                    }
                    watches.keySet().forEach(Traffic.this::report);
                });
            }
        };
    }

    /** Lets the calls that are under way end, and then saves the conversations. Its routes must have stopped. */
    @Override
    public void close() throws IOException {
        isClosing = true;
        modeller.shutdownNow();
        long deadline = System.currentTimeMillis() + GRACE_MILLISECONDS;
        for (Watch watch : watches.values()) {
            while (watch.proxy.callsUnderWay() > 0 && System.currentTimeMillis() < deadline) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
            watch.memory.save(watch.proxy.callsUnderWay() == 0);
            watch.proxy.close();
            watch.adapter.close();
        }
        journal.flush();
    }
}
