package org.choreogate.integration.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.routes.GatewaySettings;
import org.choreogate.routes.flow.PerEnvironment;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.traffic.TrafficSettings;

/** Stands where an engine would: it answers each request of the builder's services, and keeps what it was sent. */
final class Engine implements AutoCloseable {
    private static final Pattern OPERATION = Pattern.compile("<(/?)m:(\\w+)");

    /** The path, the cookies and the body of each request. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final HttpServer server;

    /** @param oneWay the operations that have no reply */
    Engine(String... oneWay) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Cookie") + " " + body);
            Matcher operation = OPERATION.matcher(body);
            if (operation.find() && !List.of(oneWay).contains(operation.group(2))) {
                byte[] answer = operation.replaceAll("<$1m:$2Response").getBytes(UTF_8);
                exchange.getResponseHeaders().add("Content-Type", "text/xml");
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            } else {
                exchange.sendResponseHeaders(202, -1);
            }
            exchange.close();
        });
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** A gateway before this engine, which is also its webhook. */
    TestGateway gateway(Path data) throws IOException {
        return TestGateway.start(new GatewaySettings(
                ProxyServer.Listener.loopback(0),
                data,
                Optional.empty(),
                GatewaySettings.Bounds.DEFAULT,
                new GatewaySettings.Outputs(
                        PerEnvironment.NONE, false, List.of(URI.create(address() + "/hook")), Optional.empty()),
                TrafficSettings.of(PerEnvironment.parse(List.of("production=" + address())))));
    }

    /** Sends a message through a gateway, with no token. */
    static Api.Answer soap(Api gateway, String path, String operation, String key, String... headers) {
        String envelope = Caller.envelope(operation, key, 0);
        String[] all = Stream.concat(Stream.of("Content-Type", "text/xml"), Stream.of(headers))
                .toArray(String[]::new);
        return gateway.with("").send("POST", "/services/production/" + path, envelope.getBytes(UTF_8), all);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
