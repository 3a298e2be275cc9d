package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Family;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.http.Endpoint;
import org.choreogate.routes.store.Json;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Who may do what, and the limits on what they send. */
class AccessTest {
    private static final int UPLOAD_LIMIT = 1 << 20;
    private static final String FORM = "application/x-www-form-urlencoded";

    private static TestGateway gateway;
    private static Api admin;

    @BeforeAll
    static void open(@TempDir Path data) throws IOException {
        GatewaySettings.Bounds bounds = new GatewaySettings.Bounds(2, Duration.ofMinutes(2), 50, UPLOAD_LIMIT);
        gateway = TestGateway.start(data, Optional.empty(), bounds, TestGateway.NO_OUTPUTS);
        admin = gateway.admin();
    }

    @AfterAll
    static void close() {
        gateway.close();
    }

    @Test
    void everyRouteButHealthAndTheLoginRefusesAMissingOrWrongToken() {
        List<String> open = new ArrayList<>();
        for (Endpoint endpoint : gateway.gateway().endpoints()) {
            for (String token : List.of("", "wrong", admin.token() + "0")) {
                if (status(admin.with(token), endpoint, "test") != 401) {
                    open.add(endpoint.method() + " " + endpoint.path());
                }
            }
        }
        assertThat(open).containsOnly("GET /health", "POST /login");
        admin.with("").get("/api/nothing").is(401);
        admin.get("/api/nothing").is(404);
    }

    @Test
    void eachRoleIsKeptToItsOwn() {
        Api deployer = gateway.issue("team", "deployer", "own", "");
        Api observer = gateway.issue("watcher", "observer", "own", "");
        Api partner = gateway.issue("acme", "partner", "own", ",'party':'bank'");
        Set<String> forAll = Set.of("/", "/health", "/login", "/logout", "/api/openapi.yaml");
        for (Endpoint endpoint : gateway.gateway().endpoints()) {
            String route = endpoint.method() + " " + endpoint.path();
            if (!forAll.contains(endpoint.path())) {
                assertThat(status(partner, endpoint, "own")).as(route).isEqualTo(403);
                if (endpoint.path().contains("{environment}")) {
                    assertThat(status(deployer, endpoint, "foreign")).as(route).isEqualTo(403);
                }
                if (!endpoint.method().equals("GET")) {
                    assertThat(status(observer, endpoint, "own")).as(route).isEqualTo(403);
                }
            }
        }
        deployer.deploy("own", "x", Shops.loner("x")).is(201);
        admin.deploy("foreign", "x", Shops.loner("x")).is(201);
        assertThat(deployer.get("/api/environments").each("", "name")).containsExactly("own");
        deployer.deploy("own", "mute?override=please", Shops.MUTE).is(403);
        deployer.send("POST", "/upload", "environment=foreign&retire=x".getBytes(UTF_8), "Content-Type", FORM)
                .is(403);
        deployer.send("PUT", "/api/environments/own", "{'mode':'annotate-only'}")
                .is(403);
        deployer.send("POST", "/api/environments/own/waivers", "{}").is(403);
        deployer.send("POST", "/api/tokens", "{}").is(403);
        assertThat(observer.get("/metrics").is(200).body()).contains("choreogate_decisions_seconds_count");

        admin.send("DELETE", "/api/tokens/team", "").is(204);
        deployer.get("/api/environments").is(401);
    }

    @Test
    void theTokenIsInAFileForItsOwnerAloneAndNowhereElse() throws IOException {
        Path file = gateway.data().resolve("admin.token");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(gateway.gateway().address().getHost()).isEqualTo("127.0.0.1");
        // Read by another process, since closing a file here would drop SQLite's locks on it.
        Process grep =
                new ProcessBuilder("grep", "-rlF", admin.token(), gateway.data().toString()).start();
        assertThat(new String(grep.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactly(file.toString());
    }

    @Test
    void aFormIsTakenOnlyFromTheGatewaysOwnPage() {
        Api browser = admin.with("");
        Api.Answer page = browser.get("/").is(401);
        String token = "token=" + admin.token();
        post("/login", cookie(page), token).is(403);
        String login = cookie(post("/login", cookie(page), token + "&form-key=" + formKey(page))
                .is(303));
        assertThat(login).isNotEqualTo(cookie(page));

        browser.get("/api/environments", "Cookie", login).is(401);
        post("/logout", login, "").is(403);
        post("/logout", login, "form-key=" + formKey(page)).is(403);
        post(
                        "/logout",
                        login,
                        "form-key=" + formKey(browser.get("/", "Cookie", login).is(200)))
                .is(303);
        browser.get("/", "Cookie", login).is(401);
    }

    @Test
    void anUploadPastTheLimitIsRefusedWithOrWithoutALength() throws Exception {
        byte[] large = new byte[8 * UPLOAD_LIMIT];
        admin.deploy("large", "x", large).is(413);
        admin.send(
                        "PUT",
                        "/api/environments/large/deployments/x",
                        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
                .is(413);
        byte[] form = ("--b\r\nContent-Disposition: form-data; name=\"x\"; filename=\"x.zip\"\r\n\r\n"
                        + "x".repeat(large.length) + "\r\n--b--\r\n")
                .getBytes(UTF_8);
        admin.send(
                        "POST",
                        "/api/environments/large/releases",
                        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(form)),
                        "Content-Type",
                        "multipart/form-data; boundary=b")
                .is(413);
        try (Stream<Path> left = Files.list(gateway.data().resolve("state/temporary"))) {
            assertThat(left.filter(Files::isDirectory)).isEmpty();
        }
    }

    @Test
    void aCheckThatReachesItsLimitIsInconclusiveAndNotAdmitted() {
        Api.Answer answer = admin.deploy("limited", "x", Family.SAGA.sound(12)).is(409);
        assertThat(answer.json().path("verdict").asText()).isEqualTo("inconclusive");
    }

    @Test
    void aSecondGatewayCannotShareTheFolder() {
        assertThatThrownBy(() -> TestGateway.start(gateway.data())).hasMessageContaining("another gateway");
    }

    @Test
    void theDescriptionHoldsExactlyTheRoutesOfTheApi() {
        JsonNode description = Json.MAPPER.valueToTree(
                new Yaml().load(admin.get("/api/openapi.yaml").body()));
        List<String> described = description
                .path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .filter(method -> method.getValue().has("responses"))
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
        assertThat(gateway.gateway().endpoints())
                .filteredOn(endpoint -> endpoint.path().matches("/api/.*|/health|/metrics"))
                .extracting(endpoint -> endpoint.method() + " " + endpoint.path())
                .containsExactlyInAnyOrderElementsOf(described);
        assertThat(description.findValuesAsText("$ref"))
                .allMatch(ref -> description.at(ref.substring(1)).isObject());
    }

    private static int status(Api api, Endpoint endpoint, String environment) {
        String path = endpoint.path().replace("{environment}", environment).replaceAll("\\{\\w+}", "1");
        return api.send(endpoint.method(), path, new byte[0], "Content-Type", FORM)
                .status();
    }

    private static Api.Answer post(String path, String cookie, String form) {
        return admin.with("").send("POST", path, form.getBytes(UTF_8), "Content-Type", FORM, "Cookie", cookie);
    }

    private static String cookie(Api.Answer answer) {
        String cookie = answer.response().headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(cookie).contains("HttpOnly", "SameSite");
        return cookie.substring(0, cookie.indexOf(';'));
    }

    private static String formKey(Api.Answer page) {
        return page.body().replaceFirst("(?s).*?name=\"form-key\" value=\"(\\w+)\".*", "$1");
    }
}
