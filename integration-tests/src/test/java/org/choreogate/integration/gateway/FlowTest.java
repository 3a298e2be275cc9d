package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.gateway.TestGateway.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.store.Json;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The inbox, the targets and the webhooks. */
class FlowTest {
    private static final String SECRET = "shared with the receiver";

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Post(String path, String label, String signature, byte[] body) {}

    private static final List<Post> POSTS = new CopyOnWriteArrayList<>();
    private static final AtomicBoolean HAS_FAILED = new AtomicBoolean();

    @TempDir
    static Path folder;

    private static HttpServer receiver;
    private static TestGateway gateway;

    @BeforeAll
    static void open() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            Function<String, String> header =
                    name -> exchange.getRequestHeaders().getFirst("Choreogate-" + name);
            String path = exchange.getRequestURI().getPath();
            byte[] body = exchange.getRequestBody().readAllBytes();
            boolean fails = path.equals("/hook") && !HAS_FAILED.getAndSet(true);
            if (!fails) {
                POSTS.add(new Post(
                        path, header.apply(path.equals("/hook") ? "Event" : "File"), header.apply("Signature"), body));
            }
            exchange.sendResponseHeaders(fails ? 500 : 204, -1);
            exchange.close();
        });
        receiver.start();
        String address = "http://127.0.0.1:" + receiver.getAddress().getPort();
        Path taken = Files.createDirectories(folder.resolve("data/inbox/dropped/.checking"));
        Files.write(taken.resolve("interrupted.zip"), Api.zip(Shops.loner("interrupted")));
        GatewaySettings.Outputs outputs = new GatewaySettings.Outputs(
                PerEnvironment.parse(List.of(folder + "/engines/{env}", "remote=" + address + "/engine")),
                true,
                List.of(URI.create(address + "/hook")),
                Optional.of(SECRET));
        gateway = TestGateway.start(folder.resolve("data"), Optional.empty(), GatewaySettings.Bounds.DEFAULT, outputs);
    }

    @AfterAll
    static void close() {
        gateway.close();
        receiver.stop(0);
    }

    @Test
    void theInboxFilesEachArchiveWithItsReport() throws Exception {
        Path inbox = gateway.data().resolve("inbox/dropped");
        Files.write(inbox.resolve("shop.ZIP"), Api.zip(Shops.SHOP));
        Files.write(inbox.resolve("mute.zip"), Api.zip(Shops.MUTE));
        Files.write(inbox.resolve("empty.zip"), new byte[0]);

        for (String file :
                List.of("admitted/shop.ZIP", "admitted/interrupted.zip", "refused/mute.zip", "refused/empty.zip")) {
            await(file + " is filed", () -> Files.exists(inbox.resolve(file)));
        }
        assertThat(inbox.resolve("refused/mute.txt")).content().contains("missing-reply");
        assertThat(inbox.resolve("refused/empty.findings.json")).content().contains("not a usable zip");
        assertThat(gateway.admin().live("dropped")).containsExactly("interrupted:1", "shop:1");
    }

    @Test
    void whatIsAdmittedWaitsInOrderForATargetThatIsDown() throws Exception {
        Api api = gateway.admin();
        Path engine = Files.createFile(
                Files.createDirectories(folder.resolve("engines")).resolve("down"));
        api.deploy("down", "shop", Shops.SHOP).is(201);
        api.deploy("down", "mute", Shops.MUTE).is(409);
        api.deploy("down", "shop", Shops.SIGNING_SHOP).is(201);
        api.send("DELETE", "/api/environments/down/deployments/shop", "").is(200);
        await(
                "the failure shows",
                () -> api.get("/environments/down").body().contains("shop-1 has not reached the target"));

        Files.delete(engine);

        await("the last has arrived", () -> Files.exists(engine.resolve("shop-2.retired.json")));
        assertThat(engine.toFile().list())
                .containsExactlyInAnyOrder(
                        "shop-1", "shop-1.findings.json", "shop-2", "shop-2.findings.json", "shop-2.retired.json");
        assertThat(engine.resolve("shop-2/shop.bpel")).content().contains("sign");
    }

    @Test
    void anyCamelEndpointGetsTheFindingsFirstAndTheDescriptorLast() throws Exception {
        gateway.admin().deploy("remote", "bank", Shops.BANK).is(201);

        await("the descriptor has arrived", () -> labels("/engine").contains("bank-1/deploy.xml"));
        assertThat(labels("/engine"))
                .startsWith("bank-1.findings.json")
                .contains("bank-1/bank.bpel")
                .endsWith("bank-1/deploy.xml");
    }

    @Test
    void aWebhookGetsEachVerdictSignedEvenAfterItFailed() throws Exception {
        gateway.admin().deploy("hooked", "mute", Shops.MUTE).is(409);
        Supplier<Optional<Post>> verdict = () -> POSTS.stream()
                .filter(post -> post.path.equals("/hook") && new String(post.body, UTF_8).contains("\"hooked\""))
                .findFirst();

        await("the verdict has arrived", () -> verdict.get().isPresent());
        Post post = verdict.get().orElseThrow();
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
        assertThat(post.signature).isEqualTo("sha256=" + HexFormat.of().formatHex(mac.doFinal(post.body)));
        assertThat(post.label).isEqualTo("verdict");
        assertThat(Json.read(new String(post.body, UTF_8)).path("verdict").asText())
                .isEqualTo("block");
    }

    private static List<String> labels(String path) {
        return POSTS.stream()
                .filter(post -> post.path.equals(path))
                .map(Post::label)
                .toList();
    }
}
