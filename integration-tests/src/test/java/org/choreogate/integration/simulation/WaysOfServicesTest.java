package org.choreogate.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a right service may do unlike the plan, with a service that is a few lines over plain HTTP. */
class WaysOfServicesTest {
    private static final Pattern REQUEST = Pattern.compile("Body><\\w+:(\\w+)[^>]*><key>(\\w+)<");
    private static final String WSA_TO =
            "<s:Header><To xmlns='http://www.w3.org/2005/08/addressing'>there</To></s:Header>";

    @TempDir
    Path folder;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer server;
    private int partnersPort;

    private interface Behaviour {
        void take(String operation, String key, HttpExchange exchange) throws IOException, InterruptedException;
    }

    @BeforeEach
    void listen() throws IOException {
        partnersPort = Office.freePort();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
        threads.shutdownNow();
    }

    private Command test(Composition composition, String timeout, Behaviour behaviour) throws Exception {
        server.createContext("/", exchange -> {
            Matcher request =
                    REQUEST.matcher(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            try (exchange) {
                assertThat(request.find()).isTrue();
                behaviour.take(request.group(1), request.group(2), exchange);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        Command tests = Command.run(
                "simulate",
                composition.writeTo(folder),
                "--against",
                url,
                "--port",
                partnersPort,
                "--timeout",
                timeout,
                "--format",
                "json");
        server.removeContext("/");
        return tests;
    }

    private static String envelope(String header, String operation, String key) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'>" + header + "<s:Body><m:" + operation
                + " xmlns:m='urn:built:messages'><key>" + key + "</key><text/></m:" + operation
                + "></s:Body></s:Envelope>";
    }

    private static void answer(HttpExchange exchange, String key) throws IOException {
        byte[] body = envelope("", "response", key).getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private void post(String header, String operation, String key) throws IOException, InterruptedException {
        client.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + partnersPort + "/"))
                        .POST(HttpRequest.BodyPublishers.ofString(envelope(header, operation, key)))
                        .build(),
                HttpResponse.BodyHandlers.discarding());
    }

    private static Act perhaps(Act then, Act otherwise) {
        return new Act.If(Condition.Free.UNKNOWN, then, otherwise);
    }

    private static void assertPasses(Command tests) {
        assertThat(tests.status()).as("%s", tests).isZero();
    }

    @Test
    void theProcessesOfADeploymentTalkUnseenAndAFlowRunsInAnyOrder() throws Exception {
        Act[] calls = IntStream.range(0, 40)
                .mapToObj(i -> call("supplier" + i, "price" + i))
                .toArray(Act[]::new);
        Composition composition = new Composition()
                .process("shop", forClient(call("buyer", "ask")))
                .process("buyer", start("shop", "ask"), flow(calls), reply("shop", "ask"));

        Command tests = test(composition, "2m", (operation, key, exchange) -> {
            for (int i = 0; i < calls.length; i++) {
                post("", "price" + (i * 7 % calls.length), key);
            }
            answer(exchange, key);
        });
        assertPasses(tests);
        assertThat(tests.json().at("/coverage/covered").asInt()).isEqualTo(82);
    }

    @Test
    void aServiceMayBeSilentWhereAHiddenChoiceLetsIt() throws Exception {
        Composition composition = new Composition()
                .process("shop", start("client", "run"), reply("client", "run"), perhaps(send("depot", "ship"), EMPTY));

        Command tests = test(composition, "3s", (operation, key, exchange) -> answer(exchange, key));
        assertPasses(tests);
        assertThat(tests.each("conversations", "ending")).containsExactly("passes by another way than planned");
    }

    @Test
    void aServiceMayTurnDownARequestThatItHasDecidedNotToAwait() throws Exception {
        Composition composition = new Composition()
                .process(
                        "shop",
                        start("client", "run"),
                        reply("client", "run"),
                        perhaps(
                                sequence(receive("client", "pay"), reply("client", "pay")),
                                sequence(receive("client", "sign"), reply("client", "sign"))));

        Command tests = test(composition, "3s", (operation, key, exchange) -> {
            if (operation.equals("pay")) {
                exchange.sendResponseHeaders(500, -1);
            } else {
                answer(exchange, key);
            }
        });
        assertPasses(tests);
        assertThat(tests.json().at("/coverage/gaps").findValuesAsText("transition"))
                .containsExactly("shop takes pay from client", "shop sends the reply to pay");
    }

    @Test
    void aOneWayMessageIsOvertakenByAReplyAndByARequestAsApacheOdeSendsIt() throws Exception {
        Composition composition =
                new Composition().process("shop", forClient(send("depot", "ship"), send("bank", "charge")));
        Function<String, Behaviour> backwards = header -> (operation, key, exchange) -> {
            answer(exchange, key);
            post(header, "charge", key);
            post(header, "ship", key);
        };

        assertPasses(test(composition, "2m", backwards.apply(WSA_TO)));
        assertThat(test(composition, "3s", backwards.apply("")).status()).isEqualTo(1);
    }

    @Test
    void aServiceThatMayBeWaitingForALongTimerLeavesTheVerdictOpen() throws Exception {
        Composition composition = new Composition()
                .process("shop", start("client", "run"), reply("client", "run"), Act.Basic.WAIT, send("depot", "ship"));

        Command tests = test(composition, "500ms", (operation, key, exchange) -> answer(exchange, key));
        assertThat(tests.status()).as("%s", tests).isEqualTo(3);
        assertThat(tests.json().path("unfinished").toString())
                .contains("waiting for a timer before shop sends ship to depot");
    }
}
