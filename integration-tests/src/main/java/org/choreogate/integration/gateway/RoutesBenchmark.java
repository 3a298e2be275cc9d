package org.choreogate.integration.gateway;

import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.util.FileUtil;
import org.choreogate.integration.builder.Composition;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.http.Visitor;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Tokens;

/** Times every route and page of a small and of a large {@link BusyGateway}. Both run in this JVM, and take turns. */
public final class RoutesBenchmark {
    private static final int MOST_ROUNDS = 60;
    private static final int LEAST_ROUNDS = 4;
    private static final Duration PER_ROUTE = Duration.ofMillis(800);
    private static final String API = "/api/environments/" + BusyGateway.ENVIRONMENT;
    private static final String PAGES = "/environments/" + BusyGateway.ENVIRONMENT;
    private static final Map<String, String> WAIVER =
            Map.of("rule", "no-termination", "owner", "a", "reason", "b", "expires", "2999-01-01");

    /** Two versions of a bank whose models differ, so that each admission changes the monitor's. */
    private static final List<byte[]> BANKS = List.of(
            Api.zip(GatewayBenchmark.bank(1)),
            Api.zip(new Composition()
                    .process("bank1", start("shop", "charge"), send("archive", "note"), reply("shop", "charge"))));

    /** Prepares one request, which is then timed. */
    private interface Request {
        Supplier<Api.Answer> prepare(Api api, int round);
    }

    private RoutesBenchmark() {}

    /** @param arguments the two sizes in processes, 30 and 3000 if none */
    public static void main(String[] arguments) throws IOException {
        int small = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 30;
        int large = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 3_000;
        Path folder = Files.createTempDirectory("routes-benchmark");
        try (Upstream upstream = new Upstream();
                BusyGateway few = new BusyGateway(folder.resolve("small"), upstream, small);
                BusyGateway many = new BusyGateway(folder.resolve("large"), upstream, large)) {
            System.out.printf(
                    Locale.ROOT,
                    "| Route | %,d processes | %,d | Ratio | Answer, times as long |%n|---|--:|--:|--:|--:|%n",
                    small,
                    large);
            List<Api> sides = List.of(few.api, many.api);
            for (Endpoint endpoint : few.gateway.endpoints()) {
                String route = endpoint.method() + " "
                        + endpoint.path()
                                .replace("/api/environments/{environment}", "API")
                                .replace("/environments/{environment}", "PAGE");
                compare(route, endpoint.method().equals("GET") ? reading(endpoint.path()) : changing(route), sides);
            }
            compare("GET PAGE/reports/index.html", reading(PAGES + "/reports/index.html"), sides);
            compare(
                    "POST /services/ENV/PATH",
                    (api, round) -> () ->
                            Caller.of(api, BusyGateway.ENVIRONMENT, "till").send("open", "timed" + round, 0),
                    sides);
        } finally {
            FileUtil.removeDir(folder.toFile());
        }
    }

    private static Request reading(String template) {
        String path = template.replace("{environment}", BusyGateway.ENVIRONMENT)
                .replaceAll("\\{(name|party)}", "till")
                .replaceAll("\\{\\w+}", "1");
        return (api, round) -> () -> api.get(path);
    }

    private static Request changing(String route) {
        return switch (route) {
            case "PUT API/deployments/{name}" ->
                (api, round) -> () -> api.deploy(BusyGateway.ENVIRONMENT, "bank1", BANKS.get(round % 2));
            case "POST API/releases" ->
                (api, round) -> () -> api.release(BusyGateway.ENVIRONMENT, Map.of("bank1", BANKS.get(round % 2)));
            case "POST /upload" ->
                (api, round) -> () -> api.form(
                        "/upload",
                        Map.of("environment", BusyGateway.ENVIRONMENT),
                        Map.of("bank1", BANKS.get(round % 2)));
            case "DELETE API/deployments/{name}" ->
                (api, round) -> {
                    api.deploy(BusyGateway.ENVIRONMENT, "shop2", GatewayBenchmark.shop(2))
                            .is(201);
                    return () -> api.send("DELETE", API + "/deployments/shop2", "");
                };
            case "POST API/deployments/{name}/versions/{version}/rollback" ->
                json("POST", API + "/deployments/till/versions/1/rollback", "");
            case "PUT API/deployments/{name}/versions/{version}/instances" ->
                json("PUT", API + "/deployments/till/versions/1/instances", "{'running':0}");
            case "PUT API" -> json("PUT", API, "{'mode':'enforce'}");
            case "POST API/waivers" -> json("POST", API + "/waivers", Json.write(WAIVER));
            case "DELETE API/waivers/{waiver}" ->
                (api, round) -> {
                    String id = api.send("POST", API + "/waivers", Json.write(WAIVER))
                            .json()
                            .path("id")
                            .asText();
                    return () -> api.send("DELETE", API + "/waivers/" + id, "");
                };
            case "POST PAGE/waivers" -> (api, round) -> () -> api.form(PAGES + "/waivers", WAIVER, Map.of());
            case "POST /api/tokens" -> (api, round) -> () -> issue(api, "kept" + round);
            case "DELETE /api/tokens/{token}" ->
                (api, round) -> {
                    issue(api, "revoked").is(201);
                    return () -> api.send("DELETE", "/api/tokens/revoked", "");
                };
            case "POST /login" ->
                (api, round) -> {
                    Visitor browser = new Visitor(Optional.empty(), Tokens.secret(), false);
                    return () -> api.form(
                            "/login",
                            Map.of("token", api.token(), "form-key", browser.formKey()),
                            Map.of(),
                            "Cookie",
                            Visitor.COOKIE + "=" + browser.secret());
                };
            case "POST /logout" -> (api, round) -> () -> api.form("/logout", Map.of("form-key", ""), Map.of());
            default -> throw new IllegalStateException("The benchmark has no request for " + route);
        };
    }

    private static Request json(String method, String path, String body) {
        return (api, round) -> () -> api.send(method, path, body);
    }

    private static Api.Answer issue(Api api, String name) {
        return api.send("POST", "/api/tokens", "{'name':'" + name + "','role':'admin'}");
    }

    /** Prints the medians of the later half of the rounds. */
    private static void compare(String route, Request request, List<Api> sides) {
        long[][] times = new long[2][MOST_ROUNDS];
        double[] lengths = new double[2];
        long end = System.nanoTime() + PER_ROUTE.toNanos();
        int round = 0;
        for (; round < LEAST_ROUNDS || (round < MOST_ROUNDS && System.nanoTime() - end < 0); round++) {
            for (int side = 0; side < 2; side++) {
                Supplier<Api.Answer> timed = request.prepare(sides.get(side), round);
                long begun = System.nanoTime();
                Api.Answer answer = timed.get();
                times[side][round] = System.nanoTime() - begun;
                lengths[side] = Math.max(1, answer.body().length());
                if (answer.status() >= 400) {
                    throw new IllegalStateException(route + " gave " + answer.status() + ": " + answer.body());
                }
            }
        }
        double small = GatewayBenchmark.median(Arrays.copyOfRange(times[0], round / 2, round));
        double large = GatewayBenchmark.median(Arrays.copyOfRange(times[1], round / 2, round));
        System.out.printf(
                Locale.ROOT,
                "| `%s` | %.1f ms | %.1f ms | %.1f | %.1f |%n",
                route,
                small,
                large,
                large / small,
                lengths[1] / lengths[0]);
    }
}
