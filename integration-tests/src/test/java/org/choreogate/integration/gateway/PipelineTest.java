package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.choreogate.cli.Main;
import org.choreogate.routes.store.Json;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code deploy} and {@code can-deploy} against a real gateway. */
class PipelineTest {
    private record Run(int status, String out, String err) {}

    @TempDir
    static Path folder;

    private static TestGateway gateway;

    @BeforeAll
    static void open() throws IOException {
        gateway = TestGateway.start(folder.resolve("data"));
    }

    @AfterAll
    static void close() {
        gateway.close();
    }

    @Test
    void twoChangesThatFitOnlyEachOtherAreReleasedTogether() throws Exception {
        String shop = Shops.SIGNING_SHOP.writeTo(folder.resolve("new/shop")).toString();
        String bank = Files.write(folder.resolve("new/bank.zip"), Api.zip(Shops.STRICT_BANK))
                .toString();
        gateway.admin().deploy("joint", "shop", Shops.SHOP).is(201);
        gateway.admin().deploy("joint", "bank", Shops.BANK).is(201);

        assertThat(run("deploy", "--env", "joint", shop).status).isEqualTo(1);
        Run blocked = run("can-deploy", "--env", "joint", bank);
        assertThat(blocked.status).isEqualTo(1);
        assertThat(blocked.out).contains("[deadlock]", "Checked with shop version 1.", "Would be refused in joint");
        assertThat(run("can-deploy", "--env", "joint", shop, bank).status).isZero();
        assertThat(gateway.admin().live("joint")).containsExactly("bank:1", "shop:1");

        Run released = run("deploy", "--env", "joint", "--format", "json", shop, bank);
        assertThat(released.status).isZero();
        assertThat(Json.read(released.out).path("changes")).hasSize(2);
        assertThat(run("deploy", "--env", "joint", "--rollback", "bank:1").status)
                .isEqualTo(1);
        assertThat(run("deploy", "--env", "joint", "--rollback", "bank:1", "--rollback", "shop:1").status)
                .isZero();
        assertThat(gateway.admin().live("joint")).containsExactly("bank:3", "shop:3");
        assertThat(run("deploy", "--env", "joint", "--retire", "bank", "--override", "a & b").out)
                .contains("by an emergency override");
    }

    @Test
    void aJointReleaseMustSuitTheInstancesOfWhatItReplaces() throws Exception {
        gateway.admin().deploy("busy", "shop", Shops.SHOP).is(201);
        gateway.admin().deploy("busy", "bank", Shops.BANK).is(201);
        gateway.admin()
                .send("PUT", "/api/environments/busy/deployments/shop/versions/1/instances", "{'running':1}")
                .is(204);

        Run run = run(
                "deploy",
                "--env=busy",
                Shops.SIGNING_SHOP.writeTo(folder.resolve("busy/shop")).toString(),
                Shops.STRICT_BANK.writeTo(folder.resolve("busy/bank")).toString());

        assertThat(run.status).isEqualTo(1);
        assertThat(run.out).contains("the running instances of shop version 1");
    }

    @Test
    void unusableInputAndAnInconclusiveCheckHaveTheirOwnStatuses() throws Exception {
        String flawed = Shops.BANK
                .copy()
                .file("x.bpel", "<")
                .writeTo(folder.resolve("flawed"))
                .toString();
        assertThat(run("deploy", "--env", "test", flawed).status).isEqualTo(3);
        assertThat(run("deploy", "--env", "test", flawed + "/bank.bpel").status).isEqualTo(2);
        assertThat(run("deploy", "--env", "test", "absent").err).contains("absent: no such file");
        assertThat(run("deploy", "--env", "a/b", flawed).status).isEqualTo(2);
        Path wrong = Files.writeString(folder.resolve("wrong.token"), "wrong\r\n");
        Run refused =
                at(gateway.gateway().address().toString(), wrong, "can-deploy", "--env=test", "--format=json", flawed);
        assertThat(refused.status).isEqualTo(2);
        assertThat(Json.read(refused.out).path("verdict").asText()).isEqualTo("error");
    }

    @Test
    void aGatewayThatIsGoneOrIsNoneIsNeverAPass() throws Exception {
        String shop = Shops.SHOP.writeTo(folder.resolve("shop")).toString();
        Path token = gateway.data().resolve("admin.token");
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        other.start();
        String url = "http://127.0.0.1:" + other.getAddress().getPort();
        try {
            assertThat(at(url, token, "can-deploy", "--env", "test", shop).status)
                    .isEqualTo(3);
        } finally {
            other.stop(0);
        }
        Run gone = at(url, token, "can-deploy", "--env", "test", "--format", "json", shop);
        assertThat(gone.status).isEqualTo(3);
        assertThat(Json.read(gone.out).path("verdict").asText()).isEqualTo("inconclusive");
    }

    private static Run run(String... arguments) throws InterruptedException {
        return at(gateway.gateway().address().toString(), gateway.data().resolve("admin.token"), arguments);
    }

    private static Run at(String url, Path token, String... arguments) throws InterruptedException {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(Stream.of(arguments), Stream.of("--url", url, "--token-file", token.toString()))
                        .toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }
}
