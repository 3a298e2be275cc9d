package org.choreogate.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.is;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.choreogate.integration.Checks;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.choreogate.integration.builder.Family;
import org.choreogate.integration.differential.Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** {@code -Dsimulation.cases} makes a long run over random compositions. */
class GeneratedTestsTest {
    private static final int CASES = Integer.getInteger("simulation.cases", 30);

    @TempDir
    Path folder;

    private Path log() {
        return folder.resolve("tests.jsonl");
    }

    private Command generate(Path deployment) throws InterruptedException {
        Command tests = Command.run("simulate", deployment, "--tests", "--out", log(), "--format", "json");
        assertThat(tests.status()).as("%s: %s", deployment, tests).isZero();
        return tests;
    }

    private Command replay(Path deployment) throws InterruptedException {
        return Command.run("replay", "--validate", deployment, log(), "--format", "json");
    }

    private Command generateAndReplay(Path deployment) throws IOException, InterruptedException {
        Command tests = generate(deployment);
        Command replay = replay(deployment);
        assertThat(replay.each("findings", "message")).as("%s", deployment).isEmpty();
        assertThat(replay.status()).as("%s: %s", deployment, replay).isZero();
        return tests;
    }

    private List<JsonNode> lines() throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(Files.readString(log()))
                .readAll();
    }

    private static Document parse(String xml) throws Exception {
        return DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)));
    }

    /** The path's steps are local names, and it may start anywhere. */
    private static String value(JsonNode line, String path) throws Exception {
        return XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                        "//" + path.replaceAll("(?<![@\\w])(\\w+)", "*[local-name()='$1']"),
                        parse(line.path("body").asText()));
    }

    @Test
    void theTestsOfEverySampleThatPassesCoverAllAndReplayCleanly() throws Exception {
        int tested = 0;
        try (Stream<Path> samples = Files.list(Command.SAMPLES)) {
            for (Path sample : samples.filter(Files::isDirectory).sorted().toList()) {
                if (Checks.check(sample).verdict().exitStatus() == 0) {
                    Command tests = generateAndReplay(sample);
                    assertThat(tests.json().at("/coverage/gaps"))
                            .as("%s", sample)
                            .isEmpty();
                    assertThat(tests.each("conversations", "ending")).containsOnly("is complete");
                    tested++;
                }
            }
        }
        assertThat(tested).isGreaterThanOrEqualTo(6);
    }

    @Test
    void theTestsOfRandomCompositionsReplayCleanlyAndHoldEveryMessageOfARandomRun() throws Exception {
        int judged = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Path deployment = new Generator(seed).composition().writeTo(folder.resolve("seed" + seed));
            if (Checks.check(deployment).verdict().exitStatus() == 0) {
                Command tests = generate(deployment);
                Command replay = replay(deployment);
                assertThat(replay.each("findings", "message"))
                        .as("seed %d", seed)
                        .isEmpty();
                assertThat(messages(tests))
                        .as("seed %d", seed)
                        .containsAll(messages(Command.run("simulate", deployment, "--random", 20, "--format", "json")));
                judged += replay.status() == 0 ? 1 : 0;
            }
        }
        assertThat(judged).isGreaterThan(CASES / 4);
    }

    private static Set<String> messages(Command simulation) throws IOException {
        return simulation.json().path("conversations").findParents("kind").stream()
                .map(step -> Stream.of("file", "line", "to", "operation", "kind")
                        .map(step::path)
                        .toList()
                        .toString())
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @EnumSource(Family.class)
    void aWideConversationNeedsNoMoreTestsThanANarrowOne(Family family) throws Exception {
        Command tests = generateAndReplay(family.sound(6).writeTo(folder.resolve("narrow")));
        assertThat(tests.json().at("/coverage/gaps")).isEmpty();

        Command wide = generate(family.sound(80).writeTo(folder.resolve("wide")));
        assertThat(wide.json().at("/coverage/gaps")).isEmpty();
        assertThat(wide.json().path("conversations").size()).isLessThanOrEqualTo(5);
    }

    @Test
    void everyPartIsValidAndStandsWhereItsBindingPutsIt() throws Exception {
        assertThat(generateAndReplay(Command.CLAIMS).json().at("/coverage/gaps"))
                .isEmpty();

        Document wsdl = parse(Files.readString(Command.CLAIMS.resolve("claims.wsdl")));
        javax.xml.validation.Validator validator = SchemaFactory.newDefaultInstance()
                .newSchema(new DOMSource(wsdl.getElementsByTagNameNS(XMLConstants.W3C_XML_SCHEMA_NS_URI, "schema")
                        .item(0)))
                .newValidator();
        Set<String> places = new TreeSet<>();
        for (JsonNode line : lines()) {
            Document envelope = parse(line.path("body").asText());
            for (String name : List.of("ticket", "claim", "note", "signature", "busy")) {
                org.w3c.dom.Node part =
                        envelope.getElementsByTagNameNS("urn:test:claims", name).item(0);
                if (part != null) {
                    validator.validate(new DOMSource(part));
                    boolean isSoap12 =
                            envelope.getDocumentElement().getNamespaceURI().endsWith("2003/05/soap-envelope");
                    places.add(
                            (isSoap12 ? "1.2 " : "1.1 ") + part.getParentNode().getLocalName() + " " + name);
                }
            }
        }
        assertThat(places)
                .containsExactly(
                        "1.1 Body note",
                        "1.1 detail busy",
                        "1.2 Body claim",
                        "1.2 Body note",
                        "1.2 Body signature",
                        "1.2 Detail note",
                        "1.2 Header ticket");
        assertThat(Files.readString(log())).contains("<n1:assess xmlns:n1=\\\"urn:test:assessor\\\"><number>");
    }

    @Test
    void aConversationHasOneCorrelationValueOfItsOwn() throws Exception {
        generate(Command.CLAIMS);

        Map<Integer, Set<String>> numbers = new TreeMap<>();
        for (JsonNode line : lines()) {
            String number = value(line, "ticket/@number") + value(line, "number");
            if (!number.isEmpty()) {
                numbers.computeIfAbsent(line.path("conversation").asInt(), key -> new HashSet<>())
                        .add(number);
            }
        }
        assertThat(numbers.values())
                .hasSize(4)
                .doesNotHaveDuplicates()
                .allSatisfy(own -> assertThat(own).singleElement().asString().matches("[A-Z]{2}-\\d{4}"));
    }

    @Test
    void theValuesInTheMessagesMakeTheProcessGoEachTestsWay() throws Exception {
        assertThat(generate(Command.CLAIMS).json().findValues("assumes"))
                .isNotEmpty()
                .allMatch(JsonNode::isEmpty);

        for (List<JsonNode> test : lines().stream()
                .collect(Collectors.groupingBy(line -> line.path("conversation")))
                .values()) {
            boolean isAssessed = test.get(1).path("operation").asText().equals("assess");
            assertThat(Double.parseDouble(value(test.get(0), "cost")) > 500).isEqualTo(isAssessed);
            if (isAssessed && test.get(2).path("kind").asText().equals("response")) {
                assertThat(value(test.get(2), "grade").equals("doubtful")
                                && !value(test.get(0), "remark").startsWith("urgent"))
                        .isEqualTo(test.get(3).path("kind").asText().equals("fault"));
            }
        }
    }

    private Path claimsWith(String old, String replacement) throws IOException {
        Path copy = Files.createDirectories(folder.resolve("claims"));
        for (String file : List.of("claims.wsdl", "office.bpel")) {
            Files.writeString(
                    copy.resolve(file),
                    Files.readString(Command.CLAIMS.resolve(file)).replace(old, replacement));
        }
        return copy;
    }

    @Test
    void aValueThatTheSchemaRulesOutIsNotWrittenAndItsConditionIsNamed() throws Exception {
        Command tests = generateAndReplay(claimsWith("&gt; 500", "&gt; 9500"));

        assertThat(tests.json().findValues("assumes").toString()).contains("office.bpel:35: $costly");
    }

    @Test
    void theBoundOfALoopIsTheNumberOfItsRounds() throws Exception {
        String paid = "<invoke partnerLink=\"holder\" operation=\"paid\" inputVariable=\"note\"/>";
        generateAndReplay(claimsWith(
                paid,
                "<forEach counterName='i' parallel='no'><startCounterValue>3</startCounterValue>"
                        + "<finalCounterValue>$claim.body/c:remark</finalCounterValue><scope>" + paid
                        + "</scope></forEach>"));

        List<JsonNode> first = lines().stream()
                .filter(line -> line.path("conversation").asInt() == 1)
                .toList();
        long rounds = first.stream()
                .filter(line -> line.path("operation").asText().equals("paid"))
                .count();
        assertThat(rounds).isPositive();
        assertThat(value(first.get(0), "remark")).isEqualTo(Long.toString(2 + rounds));
    }

    @Test
    void theMessagesKeepTheContracts() throws Exception {
        Path deployment = claimsWith("", "");
        Files.writeString(
                deployment.resolve("contracts.xml"),
                """
                <contracts xmlns="urn:choreogate:contracts:1" xmlns:c="urn:test:claims">
                  <contract name="office" portType="c:Office">
                    <operation name="file"><case><requires>$request/c:phone = '+4930123456'</requires></case></operation>
                  </contract>
                </contracts>""");

        assertThat(generateAndReplay(deployment).json().path("remarks")).isEmpty();
        assertThat(value(lines().get(0), "phone")).isEqualTo("+4930123456");
    }

    @Test
    void aMessageThatNoRunSendsIsListedAndTheOthersGoToStandardOutput() throws Exception {
        Path deployment = new Composition()
                .process("shop", forClient(new Act.If(is("late"), send("depot", "hurry"), send("depot", "ship"))))
                .writeTo(folder.resolve("dead"));
        Command tests = Command.run("simulate", deployment, "--tests");

        assertThat(tests.status()).isZero();
        assertThat(tests.err())
                .contains("Covered 3 of 4 message transitions", "shop sends hurry to depot: no run reaches it");
        assertThat(tests.out().lines()).hasSize(3).allMatch(line -> line.startsWith("{\"time\""));
        assertThat(Command.run("simulate", deployment, "--tests").out()).isEqualTo(tests.out());
    }

    @Test
    void aServiceWithoutEndGetsATestThatEndsWithItsCallsAnswered() throws Exception {
        Act serving = new Act.While(
                Condition.Fixed.TRUE, pick(on("client", "ask", reply("client", "ask")), on("client", "tell", EMPTY)));
        Command tests = generate(new Composition()
                .process("desk", start("client", "open"), serving)
                .writeTo(folder.resolve("endless")));

        assertThat(tests.each("conversations", "ending")).containsExactly("stops short of an end");
        assertThat(tests.json().at("/coverage/gaps")).isEmpty();
        assertThat(lines()).hasSize(4);
    }

    @Test
    void theFirstOfSeveralTestsWithoutKeysIsATraceForUppaal(@TempDir Path logs) throws Exception {
        Path hotel = Command.SAMPLES.resolve("hotel");
        Path log = logs.resolve("tests.jsonl");
        Command.run("simulate", hotel, "--tests", "--out", log);
        Command trace = Command.run("export", hotel, "--to", "uppaal", "--trace", log);

        assertThat(trace.err()).contains("the trace is of the first conversation");
        assertThat(trace.status()).isZero();
    }

    @Test
    void theAnswerThatAdviceFetchesSteersWhatFollows() throws Exception {
        Command tests = Command.run("simulate", Command.SAMPLES.resolve("hotel"), "--tests");

        assertThat(tests.out()
                        .lines()
                        .filter(line -> line.contains("findRoomResponse"))
                        .findFirst()
                        .orElseThrow())
                .contains("available>false<");
    }
}
