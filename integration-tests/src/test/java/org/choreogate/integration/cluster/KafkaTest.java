package org.choreogate.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.integration.cluster.Jvm.await;
import static org.choreogate.integration.cluster.Jvm.meter;
import static org.choreogate.integration.cluster.Script.inBrief;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.xml.ws.Dispatch;
import jakarta.xml.ws.Service;
import jakarta.xml.ws.soap.SOAPBinding;
import java.io.IOException;
import java.io.StringReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.cxf.MonitorFeature;
import org.choreogate.integration.gateway.Api;
import org.choreogate.integration.gateway.ServerProcess;
import org.choreogate.integration.monitor.Traffic;
import org.choreogate.kafka.Cluster;
import org.choreogate.kafka.Findings;
import org.choreogate.kafka.Publisher;
import org.choreogate.kafka.Worker;
import org.choreogate.kafka.shard.Bounds;
import org.choreogate.kafka.wire.Finding;
import org.choreogate.routes.proxy.ProxyServer;
import org.choreogate.routes.proxy.StandaloneProxy;
import org.choreogate.routes.proxy.Transport;
import org.choreogate.routes.proxy.Upstreams;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Proxies and workers around a real broker, which they reach with TLS and a password. */
class KafkaTest {
    private static final String DEADLINES = "client/advice: 1s";
    private static final int SHARDS = 4;
    private static final int MOST_ROUNDS = 400;

    @TempDir
    static Path folder;

    private static Broker broker;
    private static MonitorModel model;

    private final Deque<AutoCloseable> running = new ArrayDeque<>();
    private final List<Finding> found = new ArrayList<>();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private Callers callers;

    @BeforeAll
    static void startBroker() throws Exception {
        broker = new Broker(folder, Jvm.QUICK);
        model = Script.model(Shop.with(DEADLINES).writeTo(folder.resolve("shop")));
        Files.writeString(folder.resolve("shop.json"), MonitorFile.write(model));
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @BeforeEach
    void startEngine() throws IOException {
        callers = run(new Callers());
    }

    @AfterEach
    void stopTheRest() throws Exception {
        while (!running.isEmpty()) {
            running.pop().close();
        }
    }

    private <T extends AutoCloseable> T run(T part) {
        running.push(part);
        return part;
    }

    private static List<String> options(String topic) {
        return List.of(
                "--kafka", broker.secured, "--kafka-topic", topic, "--kafka-config", broker.clientSettings.toString());
    }

    private Jvm command(String topic, String... words) throws IOException {
        return run(Jvm.choreogate(
                folder, Stream.concat(Stream.of(words), options(topic).stream()).toList()));
    }

    private Jvm worker(String topic) throws IOException {
        return command(topic, "monitor", "--partitions", "" + SHARDS, "--metrics-port", "0");
    }

    /** @return its address, and that of its metrics */
    private List<String> proxy(Publisher.Settings settings) throws Exception {
        List<String> said = new CopyOnWriteArrayList<>();
        run(StandaloneProxy.start(
                model,
                Options.DEFAULT,
                new StandaloneProxy.Settings(
                        ProxyServer.Listener.loopback(0),
                        Transport.DEFAULT,
                        Upstreams.parse(upstreams(), List.of(), model.services()),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(0),
                        Optional.empty(),
                        Optional.of(settings)),
                FileChannel.open(Files.createTempFile(folder, "proxy", ".out"), StandardOpenOption.WRITE),
                notice -> {
                    said.add(notice);
                    notices.add(notice);
                }));
        return Stream.of("observing at ", "metrics at ")
                .flatMap(start ->
                        said.stream().filter(one -> one.startsWith(start)).map(one -> one.substring(start.length())))
                .toList();
    }

    /** Callbacks are observed only where their services have upstreams of their own. */
    private List<String> upstreams() {
        return model.services().stream()
                .map(service -> service.name() + "=" + callers.engine())
                .toList();
    }

    private int read(Findings findings) throws IOException {
        for (String line : findings.next(Duration.ofMillis(20))) {
            JsonNode json = new ObjectMapper().readTree(line);
            found.add(new Finding(
                    json.get("rule").asText(),
                    json.get("service").asText(),
                    json.get("operation").asText(),
                    json.get("conversation").asText(),
                    line));
        }
        return found.size();
    }

    /** Until the worker has judged all that has been said, and each of its findings has been read. */
    private void readAll(Findings findings, String metrics) throws Exception {
        long end = System.currentTimeMillis() + 2_000;
        await("all is judged", () -> System.currentTimeMillis() - 1000 * meter(metrics, "lag_seconds") > end + 1_000);
        await(
                "all is read",
                () -> read(findings)
                        >= meter(metrics, "findings{rule=\"unexpected-message\"}")
                                + meter(metrics, "findings{rule=\"overdue-message\"}"));
    }

    private static List<String> of(String stem, List<Finding> findings) {
        return inBrief(findings).stream().filter(one -> one.startsWith(stem)).toList();
    }

    @Test
    void aWorkerThatIsKilledUnderLoadLosesAndDoublesNoFinding() throws Exception {
        Cluster cluster = broker.cluster("killed");
        Jvm victim = worker(cluster.topic());
        Jvm survivor = worker(cluster.topic());
        victim.says("(following)");
        List<String> words =
                new ArrayList<>(List.of("proxy", folder.resolve("shop.json").toString(), "--port", "0"));
        upstreams().forEach(upstream -> words.addAll(List.of("--upstream", upstream)));
        Jvm first = command(cluster.topic(), words.toArray(String[]::new));
        Clock wrong = Clock.offset(Clock.systemUTC(), Duration.ofHours(-1));
        List<String> proxies = List.of(
                proxy(new Publisher.Settings(cluster, "", Publisher.Settings.DEFAULT_ROOM, wrong))
                        .get(0),
                first.says("observing at (\\S+)\\s"));
        String victims = victim.says("metrics at (\\S+)\\s");
        String metrics = survivor.says("metrics at (\\S+)\\s");
        await(
                "both have shards",
                () -> meter(victims, "shards") == SHARDS / 2 && meter(metrics, "shards") == SHARDS / 2);
        await("both proxies are heard", () -> meter(metrics, "publishers") == 2);
        Findings findings = run(new Findings(cluster, "test"));

        for (int round = 0; round < MOST_ROUNDS && read(findings) < 20; round++) {
            callers.converse("before", 5, proxies);
        }
        assertThat(meter(victims, "events_read")).isPositive();
        victim.close();
        for (int round = 0; round < MOST_ROUNDS && of("after", found).isEmpty(); round++) {
            callers.converse("after", 5, proxies);
            read(findings);
        }
        await("the survivor has all shards", () -> meter(metrics, "shards") == SHARDS);
        readAll(findings, metrics);

        System.out.println(found.size() + " findings in " + meter(metrics, "events_read") + " events");
        assertThat(inBrief(found)).isEqualTo(inBrief(callers.onOneNode(model)));
        assertThat(found).extracting(Finding::rule).contains("unexpected-message", "overdue-message");
        assertThat(meter(metrics, "events_holes")).isZero();
        await("findings are printed", () -> survivor.output()
                .contains(found.get(found.size() - 1).line()));
        first.stop();
        await("the stopped proxy is not waited for", () -> meter(metrics, "publishers") == 1);
    }

    @Test
    void trafficFlowsThroughAnOutageOfTheBrokerWhoseHolesRaiseNoFalseAlarm() throws Exception {
        Cluster cluster = broker.cluster("outage");
        // A broker that aborts a transaction while it is still starting can leave that open in the partitions.
        Path patient = Files.writeString(
                folder.resolve("patient.properties"),
                Files.readString(broker.clientSettings) + "transaction.timeout.ms=600000\n");
        List<String> words = List.of("monitor", "--kafka", broker.secured, "--kafka-topic", cluster.topic());
        Jvm worker = run(Jvm.choreogate(folder, words, "--kafka-config", "" + patient, "--metrics-port", "0"));
        worker.says("(following)");
        String metrics = worker.says("metrics at (\\S+)\\s");
        int room = 60_000;
        List<String> small = proxy(new Publisher.Settings(cluster, "", room, Clock.systemUTC()));
        List<String> proxies =
                List.of(small.get(0), proxy(Publisher.Settings.of(cluster, "")).get(0));
        await("both proxies are heard", () -> meter(metrics, "publishers") == 2);
        Findings findings = run(new Findings(cluster, "test"));

        callers.converse("acknowledged", 20, proxies);
        await("the broker has all", () -> meter(small.get(1), "events_pending") == 0);
        broker.close();
        callers.converse("held", 20, proxies);
        assertThat(meter(small.get(1), "events_dropped_total")).isZero();
        await("the operator is told", () -> notices.stream().anyMatch(one -> one.startsWith("cannot publish")));
        callers.converse("dropped", 250, proxies);
        assertThat(meter(small.get(1), "events_pending")).isBetween(1.0, 2.0 * room / 160);
        broker.start();
        await("the proxy publishes again", () -> meter(small.get(1), "events_pending") == 0);
        callers.converse("recovered", 20, proxies);
        readAll(findings, metrics);

        List<Finding> expected = callers.onOneNode(model);
        assertThat(inBrief(expected)).containsAll(inBrief(found));
        assertThat(inBrief(found)).doesNotHaveDuplicates();
        for (String stem : List.of("acknowledged", "held", "recovered")) {
            assertThat(of(stem, found)).isEqualTo(of(stem, expected)).isNotEmpty();
        }
        assertThat(meter(metrics, "events_lost"))
                .isEqualTo(meter(small.get(1), "events_dropped_total"))
                .isPositive();
        assertThat(meter(metrics, "events_holes")).isPositive();
    }

    @Test
    void aGatewayAndAnEmbeddedMonitorShareConversations(@TempDir Path data) throws Exception {
        Cluster cluster = broker.cluster("mixed.test");
        List<String> options = new ArrayList<>(options("mixed"));
        options.addAll(List.of("--upstream", "test=" + callers.engine()));
        ServerProcess gateway = run(new ServerProcess(data, Jvm.QUICK, options.toArray(String[]::new)));
        Worker worker = run(Worker.start(cluster, Optional.of(2), Bounds.DEFAULT));
        Findings findings = run(new Findings(cluster, "test"));
        Api api = gateway.api();
        api.deploy("test", "shop", Shop.with(DEADLINES)).is(201);
        Publisher publisher = run(Publisher.start(cluster, ""));
        MonitorFeature feature =
                run(new MonitorFeature(publisher.monitor(model, Options.DEFAULT.withPayloads(true), finding -> {})));
        await("both are heard", () -> worker.shards().stream().anyMatch(shard -> shard.publishers() == 2));

        QName port = new QName("urn:test", "port");
        Service service = Service.create(new QName("urn:test", "service"));
        service.addPort(port, SOAPBinding.SOAP11HTTP_BINDING, callers.engine() + Traffic.path("shop", "depot"));
        Dispatch<Source> depot = service.createDispatch(port, Source.class, Service.Mode.PAYLOAD, feature);
        for (String name : List.of("once", "twice")) {
            callers.converse(
                    name,
                    Script.Line.parse("client>shop:order client<shop:order"),
                    List.of(api.address() + "/services/test"));
        }
        for (String name : List.of("once", "twice", "twice")) {
            String body = "<m:open xmlns:m='urn:built:messages'><key>" + name + "</key></m:open>";
            depot.invokeOneWay(new StreamSource(new StringReader(body)));
        }

        await("a finding comes", () -> read(findings) > 0);
        assertThat(inBrief(found)).containsExactly("twice unexpected-message depot open");
        assertThat(found.get(0).line()).contains("<key>twice</key>");
    }

    @Test
    void aWorkerGoesOnWhereTheLastHasStoppedThroughABacklogLargerThanItTakesIn() throws Exception {
        Cluster cluster = broker.cluster("backlog");
        Worker first = run(Worker.start(cluster, Optional.of(1), Bounds.DEFAULT));
        Publisher publisher =
                run(Publisher.start(new Publisher.Settings(cluster, "", 1 << 30, Clock.systemUTC()), notices::add));
        await("the publisher is heard", () -> first.shards().stream().anyMatch(shard -> shard.publishers() == 1));
        Monitor monitor = publisher.monitor(model, Options.DEFAULT.withPayloads(true), finding -> {});
        int count = 250;
        BiConsumer<String, String> tell = (to, operation) -> IntStream.range(0, count)
                .mapToObj(number -> Script.envelope(operation, "k" + number, "") + " ".repeat(50_000))
                .forEach(envelope ->
                        monitor.request(to, Payload.of(envelope, null), 0).failed(0));
        tell.accept(Traffic.path("client", "shop"), "order");
        await("all have begun", () -> first.shards().stream()
                .anyMatch(
                        shard -> shard.counts().getOrDefault(Counter.CONVERSATIONS_STARTED.metricName(), 0L) == count));
        first.close();
        tell.accept(Traffic.path("depot", "shop"), "shipped");
        await("the broker has all", () -> publisher.pending() == 0);

        run(Worker.start(cluster, Optional.empty(), Bounds.DEFAULT));
        Findings findings = run(new Findings(cluster, "test"));
        await("each has its finding", () -> read(findings) >= count);
        assertThat(found).hasSize(count).extracting(Finding::conversation).doesNotHaveDuplicates();
    }

    @Test
    void aWrongPasswordOrNumberOfPartitionsIsNamed() throws Exception {
        Path wrong = Files.writeString(
                folder.resolve("wrong.properties"),
                Files.readString(broker.clientSettings).replace("secret", "guess"));
        Cluster cluster = broker.cluster("refused");
        assertThatThrownBy(() -> Worker.start(cluster.withSettings(wrong), Optional.empty(), Bounds.DEFAULT))
                .hasMessageContaining("Invalid username or password")
                .hasMessageNotContaining("guess");

        assertThat(run(Publisher.start(cluster, "")).awaitConnection(Duration.ofMinutes(4)))
                .isTrue();
        assertThatThrownBy(() -> Worker.start(cluster, Optional.of(2), Bounds.DEFAULT))
                .hasMessage("refused-events has 6 partitions, which cannot be changed");
    }
}
