package org.choreogate.routes;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.DiskSpaceMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.choreogate.routes.admission.Admission;
import org.choreogate.routes.admission.Announcer;
import org.choreogate.routes.admission.Checks;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.api.AdminApi;
import org.choreogate.routes.api.ChangeApi;
import org.choreogate.routes.api.RegistryApi;
import org.choreogate.routes.api.StatusApi;
import org.choreogate.routes.flow.AdmissionRoute;
import org.choreogate.routes.flow.Channel;
import org.choreogate.routes.flow.Dispatch;
import org.choreogate.routes.flow.InboxRoute;
import org.choreogate.routes.flow.OutboxRoutes;
import org.choreogate.routes.flow.Target;
import org.choreogate.routes.flow.Webhook;
import org.choreogate.routes.http.Dispatcher;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.pages.Forms;
import org.choreogate.routes.pages.Pages;
import org.choreogate.routes.pages.ReportPages;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.traffic.Journal;
import org.choreogate.routes.traffic.Traffic;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running gateway. */
public final class Gateway implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);
    private static final int GRACE_SECONDS = 5;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);

    /** What has been started, the latest first. */
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final List<Endpoint> endpoints = new ArrayList<>();
    private @Nullable URI address;

    private Gateway() {}

    /** @throws IOException with a message for the user */
    public static Gateway start(GatewaySettings settings) throws IOException {
        Gateway gateway = new Gateway();
        try {
            gateway.assemble(settings);
            return gateway;
        } catch (IOException | RuntimeException e) {
            gateway.close();
            throw e;
        }
    }

    public URI address() {
        return Objects.requireNonNull(address);
    }

    /** Every method and path that it answers, but for the proxied services. */
    public List<Endpoint> endpoints() {
        return List.copyOf(endpoints);
    }

    private void assemble(GatewaySettings settings) throws IOException {
        GatewaySettings.Bounds bounds = settings.bounds();
        DataFolder folder = own(DataFolder.open(settings.data()));
        // The driver unpacks a native library, and a killed gateway would leave one behind in the system's folder.
        System.setProperty("org.sqlite.tmpdir", folder.work().toString());
        Database database = own(Database.open(
                settings.database().orElse(Database.embedded(folder.state().resolve("gateway.db")))));
        folder.provideAdminToken(database);

        Checks checks = own(new Checks(bounds.workers(), bounds.timeLimit(), bounds.maxStates()));
        measure(checks, database, folder);
        GatewaySettings.Outputs outputs = settings.outputs();
        List<Webhook> webhooks = outputs.webhooks().stream()
                .distinct()
                .map(url -> new Webhook(url, outputs.webhookSecret()))
                .toList();
        Announcer announcer = new Dispatch(outputs.handOn(), webhooks);

        Vertx vertx = ProxyServer.newVertx();
        parts.push(() -> vertx.close().toCompletionStage().toCompletableFuture().get(GRACE_SECONDS, TimeUnit.SECONDS));
        Traffic traffic = own(new Traffic(
                settings.traffic(),
                new Traffic.Place(folder.gateway(), folder.state(), folder.work()),
                database,
                checks,
                vertx,
                meters,
                new Journal(database, announcer, meters)));

        CamelContext camel = own(new DefaultCamelContext());
        camel.getShutdownStrategy().setTimeout(GRACE_SECONDS);
        camel.start();
        Target target = new Target(
                camel, outputs.handOn(), outputs.unpack(), () -> new Workspace(database, folder.work()), traffic);
        target.validate();
        AdmissionRoute admission = new AdmissionRoute(
                camel,
                new Admission(
                        database,
                        folder.work(),
                        checks,
                        announcer,
                        settings.traffic().kafka().isPresent()),
                checks,
                traffic,
                meters);
        add(camel, admission);
        traffic.refreshAll();

        endpoints.addAll(new StatusApi(database, folder.work(), meters).endpoints());
        endpoints.addAll(new ChangeApi(admission).endpoints());
        endpoints.addAll(new RegistryApi(database).endpoints());
        endpoints.addAll(new AdminApi(database).endpoints());
        endpoints.addAll(new Pages(database).endpoints());
        endpoints.addAll(new Forms(database, admission).endpoints());
        Checks reading = own(new Checks(1, bounds.timeLimit(), bounds.maxStates()));
        endpoints.addAll(new ReportPages(database, folder.work(), reading, traffic::observes).endpoints());
        Dispatcher dispatcher = new Dispatcher(
                vertx,
                database,
                folder.work(),
                bounds.maxUploadBytes(),
                settings.traffic().transport().timeout(),
                Forms::refusal);
        address = ProxyServer.listen(vertx, settings.listener(), listening(settings), router -> {
            traffic.mount(router);
            dispatcher.mount(router, endpoints);
        });

        add(camel, traffic.routes());
        add(
                camel,
                new OutboxRoutes(
                        database,
                        folder.gateway(),
                        Stream.<Channel>concat(Stream.of(target), webhooks.stream())
                                .toList()));
        add(camel, new InboxRoute(folder.inbox(), bounds.maxUploadBytes(), database, admission));
    }

    /** A connection is silent while its change waits and is judged, and must not be closed for that. */
    private static Transport listening(GatewaySettings settings) {
        Transport transport = settings.traffic().transport();
        return transport.withTimeout(Collections.max(List.of(transport.timeout(), LONGEST_WAIT)));
    }

    private static void add(CamelContext camel, RouteBuilder routes) throws IOException {
        try {
            camel.addRoutes(routes);
        } catch (Exception e) {
            throw new IOException("a route cannot start: " + e.getMessage(), e);
        }
    }

    private void measure(Checks checks, Database database, DataFolder folder) {
        new JvmMemoryMetrics().bindTo(meters);
        new JvmThreadMetrics().bindTo(meters);
        new FileDescriptorMetrics().bindTo(meters);
        new DiskSpaceMetrics(folder.state().toFile()).bindTo(meters);
        Gauge.builder("choreogate.checks.running", checks::running).register(meters);
        Gauge.builder("choreogate.checks.waiting", checks::waiting).register(meters);
        Gauge.builder(
                        "choreogate.deliveries.pending",
                        () -> database.read(tables -> tables.outbox().size()))
                .register(meters);
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the gateway did not stop cleanly", e);
            }
        }
    }
}
