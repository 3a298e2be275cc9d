package org.choreogate.routes.flow;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.choreogate.routes.admission.Admission;
import org.choreogate.routes.admission.Change;
import org.choreogate.routes.admission.Checks;
import org.choreogate.routes.admission.Decision;

/** The route that every change takes, whether it came over HTTP or from the inbox. */
public final class AdmissionRoute extends RouteBuilder {
    private static final String ENTRY = "direct:change";
    private static final int MONITOR_SECONDS = 10;

    private final Admission admission;
    private final Onlooker onlooker;
    private final Checks checks;
    private final MeterRegistry meters;
    private final ProducerTemplate producer;

    public AdmissionRoute(
            CamelContext camel, Admission admission, Checks checks, Onlooker onlooker, MeterRegistry meters) {
        this.onlooker = onlooker;
        this.admission = admission;
        this.checks = checks;
        this.meters = meters;
        producer = camel.createProducerTemplate();
    }

    /**
     * Runs the route in the pool of checks. An admission is answered once the monitor follows it, unless that takes
     * long. A failure may have a {@link Refusal} behind it.
     */
    public CompletableFuture<Decision> submit(Change change) {
        return checks.submit(() -> producer.requestBody(ENTRY, change, Decision.class))
                .thenCompose(decision -> decision.admitted() && !change.dryRun()
                        ? onlooker.refresh(change.environment())
                                .thenApply(done -> decision)
                                .completeOnTimeout(decision, MONITOR_SECONDS, TimeUnit.SECONDS)
                        : CompletableFuture.completedFuture(decision));
    }

    @Override
    public void configure() {
        from(ENTRY)
                .routeId("admission")
                .errorHandler(noErrorHandler())
                .process()
                .body(Change.class, change -> onlooker.report(change.environment()))
                .transform()
                .body(Change.class, this::decide);
    }

    private Decision decide(Change change) {
        Timer.Sample clock = Timer.start(meters);
        Decision decision = admission.decide(change);
        clock.stop(Timer.builder("choreogate.decisions")
                .description("Changes that were judged, and the time that this took")
                .tag("environment", change.environment())
                .tag("verdict", decision.verdict().label())
                .tag("admitted", String.valueOf(decision.admitted()))
                .tag("dry_run", String.valueOf(change.dryRun()))
                .register(meters));
        return decision;
    }
}
