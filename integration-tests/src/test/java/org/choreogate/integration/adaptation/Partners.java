package org.choreogate.integration.adaptation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.integration.gateway.Api;

/**
 * Plays all services of the hotel on one port. This hotel has rooms of two beds and the chain of four. The
 * reservations call the others through the proxy, as an engine would.
 */
final class Partners implements AutoCloseable {
    static final String ROOMS = "/ode/processes/Rooms";

    /** @param service the last step of its path */
    record Request(String service, String action, String credentials, String body) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();

    /** The services that answer with the status 503. */
    final Set<String> down = ConcurrentHashMap.newKeySet();

    /** What stands before the path of a service at the proxy. */
    volatile String proxy = "";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    private final Function<Request, String> answers;

    Partners() throws IOException {
        answers = request -> answer(request.service, request.body);
        start();
    }

    /** @param answers gives the envelope for each request, or nothing to accept it */
    Partners(Function<Request, String> answers) throws IOException {
        this.answers = answers;
        start();
    }

    private void start() {
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    static String envelope(String header, String element, String content) {
        return "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Header>%s</e:Header><e:Body><%s xmlns='urn:samples:hotel'>%s</%2$s></e:Body></e:Envelope>"
                .formatted(header, element, content);
    }

    static String stay(String element, String guest, int beds) {
        return envelope("", element, "<guest>" + guest + "</guest><beds>" + beds + "</beds>");
    }

    static String field(String name, String xml) {
        Matcher value =
                Pattern.compile("<(?:\\w+:)?" + name + "(?: [^>]*)?>([^<]*)").matcher(xml);
        return value.find() ? value.group(1) : "";
    }

    Api.Answer post(String path, String envelope) {
        return post(path, envelope.getBytes(UTF_8), "Content-Type", "text/xml; charset=UTF-8");
    }

    Api.Answer post(String path, byte[] body, String... headers) {
        return new Api(URI.create(proxy), "").send("POST", proxy + path, body, headers);
    }

    /** The hotel that the guest gets, or nothing. */
    String reserve(String guest, int beds) {
        String answer = post("/ode/processes/Reservations", stay("reserve", guest, beds))
                .is(200)
                .body();
        return field("available", answer).equals("true") ? field("hotel", answer) : "";
    }

    List<Request> at(String service) {
        return requests.stream()
                .filter(request -> request.service.equals(service))
                .toList();
    }

    List<String> guestsAt(String service) {
        return at(service).stream().map(request -> field("guest", request.body)).toList();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String service = exchange.getRequestURI().getPath().replaceAll(".*/", "");
        Request request = new Request(
                service,
                String.valueOf(exchange.getRequestHeaders().getFirst("SOAPAction")),
                String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")),
                body);
        requests.add(request);
        byte[] answer =
                down.contains(service) ? new byte[0] : answers.apply(request).getBytes(UTF_8);
        exchange.getResponseHeaders().add("Content-Type", "text/xml; charset=UTF-8");
        exchange.sendResponseHeaders(
                down.contains(service) ? 503 : answer.length == 0 ? 202 : 200, answer.length == 0 ? -1 : answer.length);
        exchange.getResponseBody().write(answer);
        exchange.close();
    }

    private String answer(String service, String body) {
        String guest = field("guest", body);
        int beds = Integer.parseInt("0" + field("beds", body));
        return switch (service) {
            case "Rooms" -> offer("checkResponse", guest, beds <= 2, "Central");
            case "Annex" -> offer("checkResponse", guest, true, "Annex");
            case "Chain" -> offer("findRoomResponse", guest, beds <= 4, "Seaside");
            case "Reservations" -> {
                String offer = post(ROOMS, stay("check", guest, beds)).is(200).body();
                boolean available = field("available", offer).equals("true");
                if (available) {
                    post("/hotel/Register", offer("enter", guest, true, field("hotel", offer)))
                            .is(202);
                }
                yield offer("reserveResponse", guest, available, field("hotel", offer));
            }
            default -> "";
        };
    }

    private static String offer(String element, String guest, boolean available, String hotel) {
        return envelope(
                "",
                element,
                "<guest>%s</guest><available>%s</available><hotel>%s</hotel>".formatted(guest, available, hotel));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
