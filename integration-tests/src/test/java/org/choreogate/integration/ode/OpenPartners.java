package org.choreogate.integration.ode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The services of the samples that have no process. The hotel chain has a room for up to four; the rest are one-way. */
final class OpenPartners implements AutoCloseable {
    private final List<Map.Entry<String, String>> requests = new CopyOnWriteArrayList<>();
    private final Map<String, URI> players = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    OpenPartners() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(Map.entry(path, request));
            URI player = players.get(path.split("/", -1)[1]);
            if (player != null) {
                relay(exchange, request, player.resolve(path));
            } else if (path.endsWith("/Chain")) {
                String offer = "<findRoomResponse xmlns='%s'><guest>%s</guest><available>%s</available>"
                        + "<hotel>Seaside</hotel></findRoomResponse>";
                byte[] answer = Soap.envelope(offer.formatted(
                                Soap.namespaceOf("guest", request),
                                Soap.text("guest", request),
                                Integer.parseInt(Soap.text("beds", request)) <= 4))
                        .getBytes(UTF_8);
                exchange.getResponseHeaders().add("Content-Type", "text/xml");
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            } else {
                exchange.sendResponseHeaders(202, -1);
            }
            exchange.close();
        });
        server.setExecutor(threads);
        server.start();
    }

    /** From now on, another server plays the partners of an environment. */
    void leaveTo(URI player, String environment) {
        players.put(environment, player);
    }

    private static void relay(HttpExchange exchange, String request, URI target) throws IOException {
        HttpResponse<byte[]> answer = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .sendAsync(
                        HttpRequest.newBuilder(target)
                                .header("Content-Type", "text/xml")
                                .POST(HttpRequest.BodyPublishers.ofString(request))
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray())
                .exceptionally(failure -> null)
                .join();
        if (answer == null) {
            // A player that has its finding stops, while the engine's one-way messages may still be under way.
            exchange.sendResponseHeaders(202, -1);
            return;
        }
        exchange.getResponseHeaders().add("Content-Type", "text/xml");
        exchange.sendResponseHeaders(answer.statusCode(), answer.body().length == 0 ? -1 : answer.body().length);
        exchange.getResponseBody().write(answer.body());
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    /** The text of one element in each request that the path has been sent. */
    List<String> received(String path, String element) {
        return requests.stream()
                .filter(request -> request.getKey().equals(path))
                .map(request -> Soap.text(element, request.getValue()))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
