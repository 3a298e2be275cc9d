package org.choreogate.gate.simulation.live;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.simulation.soap.SoapOperation;

/** The connections to a service and from it. It calls the target's host alone: no proxy, and no redirection. */
public final class Line implements AutoCloseable {
    private static final int MOST_BYTES = Options.DEFAULT.maxBodyBytes();

    final Target target;
    final Inspector inspector;

    /** The correlation values of tests that are over, and whether each was judged to its end. */
    final Map<String, Boolean> pastValues = new HashMap<>();

    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final Map<Integer, HttpServer> servers = new LinkedHashMap<>();
    private final List<CompletableFuture<?>> calls = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Line::daemon);
    private final HttpClient client;
    private final boolean callsOneService;
    private boolean wasReached;

    /** @param progress is told where the open partners listen */
    public Line(Target target, MonitorModel model, Collection<Signals> conversations, Consumer<String> progress)
            throws UnusableInputException {
        this.target = target;
        Map<Boolean, List<SoapOperation>> operations = conversations.stream()
                .flatMap(signals -> signals.all().stream())
                .filter(Signal::isRequest)
                .distinct()
                .collect(Collectors.partitioningBy(
                        Signal::isFromService, Collectors.mapping(Signal::operation, Collectors.toList())));
        List<SoapOperation> served = operations.getOrDefault(true, List.of());
        List<SoapOperation> called = operations.getOrDefault(false, List.of());
        callsOneService =
                called.stream().map(operation -> operation.service).distinct().count() == 1;
        inspector = new Inspector(model, served, called);
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(target.patience())
                .executor(threads)
                .build();
        try {
            listen(served, progress);
        } catch (UnusableInputException e) {
            close();
            throw e;
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "choreogate-partner");
        thread.setDaemon(true);
        return thread;
    }

    /** A callback's receiver can be at any port, since each request says where it is. */
    private void listen(List<SoapOperation> served, Consumer<String> progress) throws UnusableInputException {
        for (SoapOperation operation : served) {
            if (target.portOf(operation).isEmpty() && !operation.service.callback()) {
                throw new UnusableInputException(
                        "the service will call " + operation.service.name()
                                + ", whose address names no other port of this machine; point the service at one, and give it with --port");
            }
            int port = target.portOf(operation).orElse(0);
            try {
                if (!servers.containsKey(port)) {
                    HttpServer server =
                            HttpServer.create(new InetSocketAddress(InetAddress.getByName(target.bind()), port), 1024);
                    server.createContext("/", this::receive);
                    server.setExecutor(threads);
                    server.start();
                    servers.put(port, server);
                }
            } catch (IOException e) {
                throw new UnusableInputException("cannot listen as " + operation.service.name() + " on " + target.bind()
                        + ":" + port + ": " + e.getMessage() + "; --port chooses another");
            }
        }
        served.stream()
                .map(operation -> "listening as " + operation.service.name() + " at " + addressOf(operation))
                .distinct()
                .forEach(progress);
    }

    /** Where the service reaches an open partner. */
    String addressOf(SoapOperation operation) {
        InetSocketAddress socket = Objects.requireNonNull(
                        servers.get(target.portOf(operation).orElse(0)))
                .getAddress();
        String host = socket.getAddress().isAnyLocalAddress()
                ? "localhost"
                : target.bind().contains(":") ? "[" + target.bind() + "]" : target.bind();
        return "http://" + host + ":" + socket.getPort()
                + Target.pathOf(operation).orElse("/");
    }

    private void receive(HttpExchange exchange) throws IOException {
        if (exchange.getRequestMethod().equals("POST")) {
            arrivals.add(new Arrival.Request(
                    exchange,
                    read(
                            exchange.getRequestBody(),
                            name -> Optional.ofNullable(
                                    exchange.getRequestHeaders().getFirst(name)))));
        } else {
            answer(exchange, 405, "", "");
        }
    }

    private static Payload read(InputStream body, Function<String, Optional<String>> header) throws IOException {
        byte[] bytes = body.readNBytes(MOST_BYTES + 1);
        return new Payload(
                bytes,
                bytes.length,
                bytes.length <= MOST_BYTES,
                header.apply("Content-Type").orElse(null),
                header.apply("Content-Encoding").orElse(null),
                header.apply("SOAPAction").orElse(null));
    }

    URI locate(SoapOperation operation) {
        return target.locate(operation, callsOneService);
    }

    /** Sends a request. Its outcome arrives later, with the call. */
    void send(Object call, SoapOperation operation, String envelope) {
        HttpRequest.Builder request = HttpRequest.newBuilder(locate(operation))
                .header("Content-Type", printable(operation.contentType(true)))
                .POST(HttpRequest.BodyPublishers.ofString(envelope));
        if (!operation.isSoap12) {
            request.header("SOAPAction", '"' + printable(operation.action) + '"');
        }
        calls.removeIf(CompletableFuture::isDone);
        calls.add(client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                .handleAsync(
                        (response, failure) -> arrivals.add(
                                failure == null ? outcome(call, response) : new Arrival.Failure(call, failure)),
                        threads));
    }

    private static String printable(String header) {
        return header.replaceAll("[^ -~]", "?");
    }

    private static Arrival outcome(Object call, HttpResponse<InputStream> response) {
        try (InputStream body = response.body()) {
            return new Arrival.Answer(call, response.statusCode(), read(body, response.headers()::firstValue));
        } catch (IOException e) {
            return new Arrival.Failure(call, e);
        }
    }

    /** A service that has hung up has given up its call, which the model may well allow. */
    void answer(HttpExchange exchange, int status, String contentType, String envelope) {
        byte[] bytes = envelope.getBytes(StandardCharsets.UTF_8);
        try (exchange) {
            if (bytes.length > 0) {
                exchange.getResponseHeaders().set("Content-Type", contentType);
            }
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        } catch (IOException hungUp) {
            return;
        }
    }

    /** @throws UnusableInputException if the very first request cannot be delivered */
    Optional<Arrival> await(Instant until) throws InterruptedException, UnusableInputException {
        Arrival arrival = arrivals.poll(Duration.between(Instant.now(), until).toNanos(), TimeUnit.NANOSECONDS);
        if (arrival instanceof Arrival.Failure failure && !wasReached) {
            throw new UnusableInputException(target.url() + ": cannot be reached: " + describe(failure));
        }
        wasReached |= arrival != null;
        return Optional.ofNullable(arrival);
    }

    static String describe(Arrival.Failure failure) {
        Throwable cause = failure.cause() instanceof CompletionException wrapper && wrapper.getCause() != null
                ? wrapper.getCause()
                : failure.cause();
        return Objects.requireNonNullElse(cause.getMessage(), "no connection could be made");
    }

    @Override
    public void close() {
        calls.forEach(call -> call.cancel(true));
        servers.values().forEach(server -> server.stop(0));
        threads.shutdownNow();
    }
}
