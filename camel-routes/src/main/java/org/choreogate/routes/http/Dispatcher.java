package org.choreogate.routes.http;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Verdict;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.http.Endpoint.Takes;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Outage;
import org.choreogate.routes.store.Principal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each request through its endpoint. No byte of a body is kept before the caller is known and allowed. */
public final class Dispatcher {
    /** Draws a refusal for a person. */
    public interface ErrorPage {
        Reply draw(Visitor visitor, RoutingContext context, Refusal refusal);
    }

    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final long SMALL_BODY = 64 << 10;
    private static final int WORKERS = 20;

    /** How long the rest of a refused body is discarded, so that a client which sends before it reads sees the answer. */
    private static final long LINGER_MILLISECONDS = 30_000;

    private static final Map<String, String> SAFE_HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none';"
                    + " base-uri 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final Database database;
    private final Path work;
    private final Body.Bounds uploads;
    private final ErrorPage errorPage;

    /** Its own, so that callers who wait for a lost database take no thread from the proxy. */
    private final WorkerExecutor workers;

    /** @param silence after which a body that has stopped coming is given up */
    public Dispatcher(
            Vertx vertx, Database database, Path work, long maxUpload, Duration silence, ErrorPage errorPage) {
        this.database = database;
        this.work = work;
        this.errorPage = errorPage;
        uploads = new Body.Bounds(maxUpload, silence);
        workers = vertx.createSharedWorkerExecutor("choreogate-api", WORKERS, 1, TimeUnit.HOURS);
    }

    /** Whatever else is asked for is missing, which only a known caller is told. */
    public void mount(Router router, List<Endpoint> endpoints) {
        for (Endpoint endpoint : endpoints) {
            router.route(HttpMethod.valueOf(endpoint.method()), endpoint.path().replaceAll("\\{(\\w+)}", ":$1"))
                    .handler(context -> serve(context, endpoint));
        }
        router.route()
                .handler(context -> serve(context, Endpoint.get(context.normalizedPath(), Access.KNOWN, call -> {
                    throw Refusal.missing(context.request().method() + " " + context.normalizedPath());
                })));
        router.errorHandler(
                400,
                context -> send(context, Reply.of(400, Reply.JSON, Json.error("the request's address is malformed"))));
    }

    private void serve(RoutingContext context, Endpoint endpoint) {
        context.request().pause();
        AtomicReference<Visitor> visitor = new AtomicReference<>(Visitor.unknown(context.request()));
        blocking(() -> {
                    if (endpoint.access() != Access.PUBLIC) {
                        visitor.set(Visitor.of(context.request(), endpoint.isPage(), database));
                        authorise(context, endpoint, known(visitor));
                    }
                    return known(visitor);
                })
                .compose(known -> endpoint.takes() == Takes.NOTHING
                        ? handle(endpoint, new Call(context, known, List.of()))
                        : readAndHandle(context, endpoint, known))
                .recover(failure -> blocking(() -> refuse(context, endpoint, known(visitor), failure)))
                .onSuccess(reply -> send(context, reply))
                .onFailure(context::fail);
    }

    private static Visitor known(AtomicReference<Visitor> visitor) {
        return Objects.requireNonNull(visitor.get());
    }

    private static void authorise(RoutingContext context, Endpoint endpoint, Visitor visitor) {
        Principal principal = visitor.principal()
                .orElseThrow(() -> new Refusal(401, "this needs a valid token, as in Authorization: Bearer TOKEN"));
        if (!endpoint.access().allows(principal, context.pathParams())) {
            throw new Refusal(403, "the token " + principal.name() + " is not allowed this");
        }
    }

    private Future<Reply> readAndHandle(RoutingContext context, Endpoint endpoint, Visitor visitor) {
        boolean isForm = endpoint.takes() == Takes.FORM || endpoint.takes() == Takes.FORM_WITH_ARCHIVES;
        boolean isSmall = endpoint.takes() == Takes.JSON || endpoint.takes() == Takes.FORM;
        Body body = new Body(
                context.request(), workers, isSmall ? new Body.Bounds(SMALL_BODY, uploads.silence()) : uploads);
        return blocking(() -> new Workspace(database, work)).compose(workspace -> Future.succeededFuture()
                .compose(ready -> body.read(context, isForm, workspace.folder()))
                .compose(parts -> handle(endpoint, new Call(context, visitor, parts)))
                .eventually(() -> blocking(Executors.callable(workspace::close))));
    }

    private Future<Reply> handle(Endpoint endpoint, Call call) {
        return blocking(() -> {
                    if (endpoint.isPage()
                            && !endpoint.method().equals("GET")
                            && !call.visitor().vouchesFor(call.field("form-key"))) {
                        throw new Refusal(403, "the form did not come from this gateway's page; load the page again");
                    }
                    return endpoint.handler().apply(call);
                })
                .compose(stage ->
                        Future.fromCompletionStage(stage, call.context().vertx().getOrCreateContext()));
    }

    private Reply refuse(RoutingContext context, Endpoint endpoint, Visitor visitor, Throwable failure) {
        Refusal refusal = Refusal.behind(failure).orElseGet(() -> mishap(endpoint, failure));
        String reason = String.valueOf(refusal.getMessage());
        Reply reply;
        if (endpoint.isPage()) {
            reply = errorPage.draw(visitor, context, refusal);
        } else if (new Call(context, visitor, List.of()).wantsText()) {
            reply = Reply.of(refusal.status(), Reply.TEXT, PlainText.of(reason) + "\n");
        } else {
            reply = Reply.of(refusal.status(), Reply.JSON, Json.error(reason));
        }
        reply = reply.with(Reply.VERDICT, Verdict.ERROR.label());
        return switch (refusal.status()) {
            case 401 -> reply.with("WWW-Authenticate", "Bearer");
            case 503 -> reply.with("Retry-After", "10");
            default -> reply;
        };
    }

    private static Refusal mishap(Endpoint endpoint, Throwable failure) {
        Optional<String> outage = Outage.behind(failure);
        if (outage.isEmpty()) {
            LOG.error("{} {} failed", endpoint.method(), endpoint.path(), failure);
            return new Refusal(500, "the gateway or its database failed; its log says why");
        }
        Outage.log("Requests are refused", failure);
        // A database can commit, and be lost before it says so.
        boolean isInDoubt =
                outage.get().equals(Outage.DATABASE_DOWN) && !endpoint.method().equals("GET");
        return new Refusal(
                503, outage.get() + "; try again later" + (isInDoubt ? ", and look first whether this was done" : ""));
    }

    private static void send(RoutingContext context, Reply reply) {
        HttpServerRequest request = context.request();
        if (!request.isEnded()) {
            long timer = context.vertx()
                    .setTimer(LINGER_MILLISECONDS, fired -> request.connection().close());
            request.handler(null)
                    .endHandler(end -> context.vertx().cancelTimer(timer))
                    .resume();
        }
        HttpServerResponse response = context.response();
        if (!response.closed()) {
            response.setStatusCode(reply.status())
                    .headers()
                    .addAll(SAFE_HEADERS)
                    .addAll(reply.headers());
            response.end(Buffer.buffer(reply.body()));
        }
    }

    private <T> Future<T> blocking(Callable<T> work) {
        return workers.executeBlocking(work, false);
    }
}
