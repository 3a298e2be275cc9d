package org.choreogate.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;
import static org.choreogate.integration.cluster.Script.START;
import static org.choreogate.integration.cluster.Script.inBrief;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.choreogate.cli.Main;
import org.choreogate.conformance.Exchange;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.monitor.Traffic;
import org.choreogate.kafka.publish.BrokerClock;
import org.choreogate.kafka.shard.Tally;
import org.choreogate.kafka.wire.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What publishers send and keep to themselves, and traffic of unusual shapes. */
class PublishingTest {
    private static final String CONTRACTS =
            """
            <contracts xmlns="urn:choreogate:contracts:1" xmlns:s="urn:built:client-shop">
              <contract name="orders" portType="s:shop">
                <state name="orders" initial="0"/>
                <operation name="order">
                  <case><requires>$request/price > 0</requires><ensures>$response/price = $request/price</ensures></case>
                  <update state="orders">$orders + 1</update>
                </operation>
                <operation name="keep"><case><requires>$orders = 1</requires></case></operation>
              </contract>
            </contracts>
            """;

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private final PaperCluster cluster = new PaperCluster(random, 3, PaperCluster.BOUNDS);

    private MonitorModel model(Composition composition) throws Exception {
        return Script.model(composition.writeTo(Files.createTempDirectory(folder, "deployment")));
    }

    private Exchange tell(Monitor monitor, String from, String to, String operation, String key, String more) {
        String envelope = Script.envelope(operation, key, "").replace("</key>", "</key>" + more);
        return monitor.request(Traffic.path(from, to), Payload.of(envelope, null), cluster.now);
    }

    private List<String> findings() {
        cluster.judgeUntil(cluster.now + 1_000);
        return inBrief(cluster.findings);
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void eventsHoldNoPayloadButKeysUnlessAsked(boolean payloads) throws Exception {
        Monitor monitor = cluster.add(model(Shop.with("")), Options.DEFAULT.withPayloads(payloads)).monitor;
        for (String operation : List.of("ask", "unknown")) {
            tell(monitor, "client", "adviser", operation, "k1", "<card>secret</card>");
        }
        for (int time = 0; time < 2; time++) {
            tell(monitor, "adviser", "client", "advice", "k1", "<card>secret</card>" + "long ".repeat(400_000));
        }

        assertThat(findings()).containsExactly(" unexpected-message adviser ", "k1 unexpected-message client advice");
        assertThat(cluster.findings).allMatch(finding -> finding.line().contains("secret") == payloads);
        assertThat(cluster.written.stream().map(bytes -> new String(bytes, StandardCharsets.ISO_8859_1)))
                .anyMatch(record -> record.contains("k1"))
                .allMatch(record -> record.length() < 1_000_000 && (payloads || !record.contains("secret")));
    }

    @Test
    void enforcementRefusesWhatIsWrongInItselfAndLeavesTheOrderToTheWorkers() throws Exception {
        Monitor monitor = cluster.add(model(Shop.with("")), Options.DEFAULT.withEnforce(true)).monitor;
        assertThat(tell(monitor, "client", "adviser", "ask", "k1", "").refusal())
                .isEmpty();
        assertThat(tell(monitor, "adviser", "client", "advice", "k1", "<open>").refusal())
                .isPresent();
        assertThat(tell(monitor, "adviser", "client", "advice", "k1", "").refusal())
                .isEmpty();
        assertThat(findings()).containsExactly(" invalid-message client ");

        assertThat(tell(monitor, "adviser", "client", "advice", "k1", "").refusal())
                .isEmpty();
        assertThat(findings()).contains("k1 unexpected-message client advice").hasSize(2);
    }

    @Test
    void aPublisherJudgesTheClausesThatReadNoState() throws Exception {
        MonitorModel model = model(Shop.with("").file("contracts.xml", CONTRACTS));
        Monitor monitor = cluster.add(model, Options.DEFAULT).monitor;
        Payload answer = Payload.of(Script.envelope("orderResponse", "", ""), null);
        tell(monitor, "client", "shop", "order", "free", "<price>0</price>").response(200, answer, 0);
        tell(monitor, "client", "shop", "order", "mute", "<price>1</price>").response(200, answer, 0);
        tell(monitor, "client", "shop", "keep", "mute", "");

        assertThat(findings()).hasSize(2);
        assertThat(cluster.findings)
                .map(finding -> finding.conversation() + " " + finding.rule())
                .containsExactlyInAnyOrder("free precondition-violation", "mute postcondition-violation");
    }

    @Test
    void aConversationKeepsItsModelWhilePublishersAreUpdatedOneByOne() throws Exception {
        Monitor before = cluster.add(model(Shop.with("")), Options.DEFAULT).monitor;
        Composition twice = Shop.with("")
                .process("adviser", start("client", "ask"), send("client", "advice"), send("client", "advice"));
        Monitor after = cluster.add(model(twice), Options.DEFAULT).monitor;
        tell(before, "client", "adviser", "ask", "old", "");
        tell(after, "client", "adviser", "ask", "new", "");
        for (Monitor monitor : List.of(before, after)) {
            cluster.runUntil(cluster.now + 1_000);
            tell(monitor, "adviser", "client", "advice", "old", "");
            tell(monitor, "adviser", "client", "advice", "new", "");
        }

        assertThat(findings()).containsExactly("old unexpected-message client advice");
    }

    @Test
    void withoutKeysAMessageIdTiesACallbackThroughAnotherPublisherToItsRequest() throws Exception {
        MonitorModel model = model(Shop.with("client/advice: 500ms"));
        Monitor one = cluster.add(model, Options.DEFAULT).monitor;
        Monitor other = cluster.add(model, Options.DEFAULT).monitor;
        for (String id : List.of("m1", "m2", "m3")) {
            one.request(
                    Traffic.path("client", "adviser"),
                    Traffic.note("<a:MessageID>" + id + "</a:MessageID>", "ask", ""),
                    0);
        }
        for (String id : List.of("m2", "m1", "m2")) {
            other.request(
                    Traffic.path("adviser", "client"),
                    Traffic.note("<a:RelatesTo>" + id + "</a:RelatesTo>", "advice", ""),
                    0);
        }

        assertThat(findings())
                .containsExactly("m2 unexpected-message client advice", "m3 overdue-message client advice");
    }

    @Test
    void aFloodUnderOneKeyIsGivenUpAndHarmsNoOtherConversation() throws Exception {
        MonitorModel model = model(Shop.with(""));
        Script script = new Script(random, 2);
        script.add(
                "flood", Script.Line.parse((Shop.UNADVISED + " ").repeat(5_000).strip()), 0, () -> 0);
        script.add("other", Script.Line.parse(Shop.WRONG.get(0)), 0, () -> 1);
        cluster.add(model, Options.DEFAULT);
        cluster.add(model, Options.DEFAULT);

        assertThat(cluster.play(script, 0)).extracting(Finding::conversation).containsExactly("other");
        assertThat(cluster.count(Tally.EVENTS)).isGreaterThan(5_000);
        assertThat(cluster.written).allMatch(record -> record.length < 1_000_000);
        assertThat(cluster.stored()).isLessThan(8 * 64 + 20);
    }

    @Test
    void aPublisherThatWorkersLearnOfTooLateLeavesAHole() throws Exception {
        MonitorModel model = model(Shop.with(""));
        Monitor known = cluster.add(model, Options.DEFAULT).monitor;
        cluster.partitions.forEach(partition -> partition.loses = true);
        PaperCluster.Proxy unknown = cluster.add(model, Options.DEFAULT);
        cluster.partitions.forEach(partition -> partition.loses = false);
        unknown.isCutOff = true;
        tell(known, "client", "shop", "order", "k1", "").failed(0);
        cluster.runUntil(START);
        tell(unknown.monitor, "shop", "depot", "open", "k1", "");
        cluster.runUntil(START + 5_000);
        unknown.isCutOff = false;
        cluster.runUntil(START + 7_000);
        tell(known, "depot", "carrier", "book", "k1", "");

        assertThat(findings()).isEmpty();
        assertThat(cluster.count(Tally.LOST)).isEqualTo(1);
    }

    @Test
    void aRightClockIsLeftAloneAndAWrongOneComesWithinTheQuickestTrip() {
        for (long error : List.of(0L, 3_600_000L, -3_600_000L)) {
            BrokerClock clock = new BrokerClock(START + error);
            clock.observe(0, START + 700, 900);
            assertThat(clock.isSet()).isFalse();
            clock.observe(1_000, START + 1_004, 1_010);
            assertThat(clock.isSet()).isTrue();
            assertThat(Math.abs(clock.offset() - START)).isLessThanOrEqualTo(error == 0 ? 0 : 10);
        }
    }

    @Test
    void aRecordOfALaterFormatStopsTheWorkerAndIsNotSkipped() {
        cluster.partitions.get(0).append(new byte[] {'C', 'G', 2, 0});
        assertThatThrownBy(() -> cluster.runUntil(START)).hasMessageContaining("upgrade the workers");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    monitor                                                         | monitor needs --kafka
                    monitor --kafka 127.0.0.1                                       | is not a broker's HOST:PORT
                    monitor --kafka 127.0.0.1:99999                                 | is not a broker's HOST:PORT
                    monitor --kafka 127.0.0.1:PORT --kafka-topic a/b                | cannot name a topic
                    monitor --kafka 127.0.0.1:PORT --partitions 0                   | from 1 to 256
                    monitor --kafka 127.0.0.1:PORT --kafka-config DIR/none          | cannot be read
                    monitor --kafka 127.0.0.1:PORT --kafka-config DIR/bad           | security.protocol
                    serve --port 0 --data DIR --kafka 127.0.0.1:PORT --kafka-config DIR/bad | security.protocol
                    serve --port 0 --data DIR --node one                            | --node needs --kafka
                    """)
    void unusableOptionsAreNamedInOneLine(String words, String reason) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("bad"), "\uFEFFsecurity.protocol=TLS\r\n");
        StringWriter err = new StringWriter();
        try (ServerSocket mute = Broker.free()) {
            String[] arguments = words.replace("DIR", folder.toString())
                    .replace("PORT", "" + mute.getLocalPort())
                    .split(" ", -1);
            assertThat(Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), arguments))
                    .isEqualTo(2);
        }
        assertThat(err.toString().lines()).singleElement().asString().contains(reason);
    }
}
