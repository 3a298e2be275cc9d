package org.choreogate.integration.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Random;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.integration.gateway.Api;
import org.choreogate.kafka.wire.Finding;

/** Holds the shop's conversations through proxies, plays the engine behind them, and remembers what was said. */
final class Callers implements AutoCloseable {
    private static final String ANSWER = "X-Answer";

    private final Random random = new Random(1);
    private final Script script = new Script(random, 2);
    private final HttpServer engine;
    private int conversations;

    Callers() throws IOException {
        engine = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        engine.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            byte[] answer = String.join("", exchange.getRequestHeaders().getOrDefault(ANSWER, List.of()))
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/xml");
            // Otherwise the body, which this server writes apart, waits for a delayed acknowledgement.
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(answer.length == 0 ? 202 : 200, answer.length == 0 ? -1 : answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        engine.start();
    }

    URI engine() {
        return URI.create("http://127.0.0.1:" + engine.getAddress().getPort());
    }

    /** Each message goes through either proxy. Half of the conversations are right. */
    void converse(String stem, int count, List<String> proxies) {
        for (int done = 0; done < count; done++) {
            converse(stem + conversations++, Shop.any(random, List.of(Shop.UNADVISED)), proxies);
        }
    }

    void converse(String name, List<Script.Line> lines, List<String> proxies) {
        List<Script.Message> messages = script.add(name, lines, 0, () -> 1);
        for (Script.Message request : messages) {
            if (request.line().kind() == Script.Kind.REQUEST) {
                String answer = messages.stream()
                        .filter(other -> other.call() == request.call() && !other.equals(request))
                        .map(Script.Message::envelope)
                        .findFirst()
                        .orElse("");
                String proxy = proxies.get(request.proxy() % proxies.size());
                Api.Answer got = new Api(URI.create(proxy), "")
                        .send(
                                "POST",
                                proxy + request.path(),
                                request.envelope().getBytes(UTF_8),
                                "Content-Type",
                                "text/xml",
                                ANSWER,
                                answer)
                        .is(answer.isEmpty() ? 202 : 200);
                assertThat(got.body()).isEqualTo(answer);
            }
        }
    }

    List<Finding> onOneNode(MonitorModel model) {
        return script.onOneNode(model);
    }

    @Override
    public void close() {
        engine.stop(0);
    }
}
