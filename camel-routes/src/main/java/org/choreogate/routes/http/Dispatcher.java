package org.choreogate.routes.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Verdict;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.http.Endpoint.Takes;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Json;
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
    private final long maxUpload;
    private final ErrorPage errorPage;

    public Dispatcher(Database database, Path work, long maxUpload, ErrorPage errorPage) {
        this.database = database;
        this.work = work;
        this.maxUpload = maxUpload;
        this.errorPage = errorPage;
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
        blocking(context, () -> {
                    if (endpoint.access() != Access.PUBLIC) {
                        visitor.set(Visitor.of(context.request(), endpoint.isPage(), database));
                        authorise(context, endpoint, known(visitor));
                    }
                    return known(visitor);
                })
                .compose(known -> endpoint.takes() == Takes.NOTHING
                        ? handle(endpoint, new Call(context, known, List.of()))
                        : readAndHandle(context, endpoint, known))
                .recover(failure -> blocking(context, () -> refuse(context, endpoint, known(visitor), failure)))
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
        long limit = endpoint.takes() == Takes.JSON || endpoint.takes() == Takes.FORM ? SMALL_BODY : maxUpload;
        return blocking(context, () -> new Workspace(database, work)).compose(workspace -> Future.succeededFuture()
                .compose(ready -> Body.read(context, isForm, limit, workspace.folder()))
                .compose(parts -> handle(endpoint, new Call(context, visitor, parts)))
                .eventually(() -> blocking(context, Executors.callable(workspace::close))));
    }

    private static Future<Reply> handle(Endpoint endpoint, Call call) {
        return blocking(call.context(), () -> {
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
        Refusal refusal = Refusal.behind(failure).orElseGet(() -> {
            LOG.error("{} {} failed", endpoint.method(), endpoint.path(), failure);
            return new Refusal(500, "the gateway or its database failed; its log says why");
        });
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

    private static <T> Future<T> blocking(RoutingContext context, Callable<T> work) {
        return context.vertx().executeBlocking(work, false);
    }
}
