package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.Checks.SAMPLES;
import static org.choreogate.integration.Checks.choreogate;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Family;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class PipelineFormatsTest {
    private static final String ODD = "a b,c:%[x](y)`<script>";

    @TempDir
    static Path folder;

    private static Checks.Outcome outcome;

    /** One deployment that blocks and has an odd name, one whose warning is waived, one unfinished and one missing. */
    @BeforeAll
    static void writeAllFormatsAtOnce() throws IOException, InterruptedException {
        Path blocked = new Composition()
                .process("shop", forClient(either(send("depot", "order"), EMPTY)))
                .process("depot", start("shop", "order"), receive("shop", "pay"))
                .writeTo(folder.resolve(ODD));
        Checks.edit(blocked.resolve("depot.bpel"), "'pay'", "'{0}&lt;script>&#10;::stop-commands::x'");
        Path waived = new Composition()
                .process("kiosk", start("client", "run"), raise("oops"))
                .file(
                        "choreogate.yaml",
                        "waivers: [{rule: unhandled-fault, owner: ops, reason: known, expires: 2999-01-01}]")
                .writeTo(folder.resolve("waived"));
        Path unfinished = Family.HUB.sound(1).file("broken.bpel", "<process").writeTo(folder.resolve("unfinished"));
        List<Object> arguments =
                new ArrayList<>(List.of("check", "--each", blocked, waived, unfinished, folder.resolve("missing")));
        for (ReportFormat format : ReportFormat.values()) {
            arguments.addAll(List.of("--format", format.label() + "=" + folder.resolve("out/" + format.label())));
        }
        outcome = choreogate(arguments.toArray());
    }

    private static String written(String format) throws IOException {
        return Files.readString(folder.resolve("out/" + format));
    }

    @Test
    void textIsStillPrintedWhenEveryFormatGoesToAFile() throws IOException {
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).contains("error [deadlock]", "4 results");
        assertThat(written("text")).contains("error [deadlock]", "no such file or folder");
        assertThat(written("json").lines()).hasSize(4).anyMatch(line -> line.contains("\"ground\":\"waiver\""));
    }

    @Test
    void sarifIsValidAndLeadsThroughTheActivitiesOfTheRun() throws IOException {
        JsonNode log = new ObjectMapper().readTree(written("sarif"));
        Schema schema;
        try (InputStream in = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                    .getSchema(in);
        }

        assertThat(schema.validate(log)).isEmpty();
        assertThat(schema.validate(new ObjectMapper().readTree(written("sarif").replace("\"error\"", "\"fatal\""))))
                .isNotEmpty();
        JsonNode run = log.at("/runs/0");
        JsonNode deadlock = run.at("/results/1");
        assertThat(run.at("/tool/driver/rules/" + deadlock.get("ruleIndex") + "/id")
                        .asText())
                .isEqualTo("deadlock");
        assertThat(deadlock.at("/message/text").asText()).contains("{{0}}");
        List<String> steps = new ArrayList<>();
        for (JsonNode step : deadlock.at("/codeFlows/0/threadFlows/0/locations")) {
            JsonNode place = step.at("/location/physicalLocation");
            Path file = Path.of(URI.create(place.at("/artifactLocation/uri").asText()));
            steps.add(step.at("/location/message/text").asText() + " @ "
                    + Files.readAllLines(file).get(place.at("/region/startLine").asInt() - 1));
        }
        assertThat(steps)
                .anyMatch(step -> step.matches("client sends run to shop @ .*<receive .*'run'.*"))
                .anyMatch(step -> step.matches("shop sends order to depot @ .*<invoke .*'order'.*"))
                .anyMatch(step -> step.matches("shop .* @ .*<(if|condition).*"));
        assertThat(run.findValuesAsText("justification")).containsExactly("waived by ops until 2999-01-01: known");
        assertThat(run.at("/invocations/0/executionSuccessful").asBoolean(true)).isFalse();
        assertThat(run.at("/invocations/0/toolExecutionNotifications")).hasSize(2);
    }

    @Test
    void junitTellsFailuresErrorsAndExcusesApart() throws Exception {
        Document xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("out/junit").toFile());

        assertThat(XPathFactory.newDefaultInstance()
                        .newXPath()
                        .evaluate(
                                "concat(count(//testsuite), count(//failure), sum(//@failures), count(//error), sum(//@errors), count(//skipped), sum(//@tests) = count(//testcase))",
                                xml))
                .isEqualTo("422221true");
    }

    @Test
    void everyLineForGithubIsOneAnnotation() throws IOException {
        assertThat(written("github").lines())
                .allMatch(line -> line.matches("::(error|warning|notice) (\\w+=[^,:]+,?)+::.+"))
                .element(1)
                .asString()
                .contains("a b%2Cc%3A%25[x]", "depot.bpel,line=", "title=deadlock::depot waits", "%0A");
    }

    @Test
    void usersTextStaysTextInMarkdownAndHtml() throws IOException {
        String rendered =
                HtmlRenderer.builder().build().render(Parser.builder().build().parse(written("markdown")));

        assertThat(List.of(rendered, written("html"))).allSatisfy(html -> assertThat(html)
                .contains("&lt;script&gt;", "waived by ops", "no such file")
                .doesNotContain("<script", "<a "));
        assertThat(rendered).contains("<h2>Choreogate: block</h2>");
        assertThat(written("html")).contains("<svg");
    }

    @Test
    void aFormatWithoutAFileIsAllThatIsPrinted() throws IOException, InterruptedException {
        Checks.Outcome sarif = choreogate("check", "../wsdl-samples/marketplace-no-reply", "--format", "SARIF");

        assertThat(sarif.status()).isEqualTo(1);
        assertThat(new ObjectMapper().readTree(sarif.out()).findValuesAsText("uri"))
                .contains("../wsdl-samples/marketplace-no-reply/marketplace.bpel");
    }

    @Test
    void theCommandOfEachRecipeRunsAndWritesWhatTheRecipeCollects() throws IOException, InterruptedException {
        List<String> commands = Pattern.compile("\\.choreogate/bin/choreogate ([^'\\n]+)")
                .matcher(Files.readString(Checks.CHECKOUT.resolve("docs/pipelines.md")))
                .results()
                .map(command -> command.group(1).replace("\"", ""))
                .toList();

        assertThat(commands).hasSize(3);
        for (String command : commands) {
            Path work = Files.createTempDirectory(folder, "recipe");
            Object[] words = Stream.of(command.split(" ", -1))
                    .map(word -> word.equals(".")
                            ? SAMPLES.resolve("marketplace-no-reply")
                            : word.equals("reports") ? work.resolve(word) : word.replace("=", "=" + work + "/"))
                    .toArray();
            assertThat(choreogate(words).status()).as(command).isEqualTo(1);
            assertThat(work).isDirectoryContaining("glob:**/gate.*");
        }
    }

    @Test
    void formatsThatCannotBeHadAreRefused() throws InterruptedException {
        Path sample = SAMPLES.resolve("marketplace");

        assertThat(Map.of(
                        "only one format can be printed",
                                choreogate("check", sample, "--format", "sarif", "--format", "junit"),
                        "none of text, json, sarif", choreogate("check", sample, "--format", "xml"),
                        "names no file", choreogate("check", sample, "--format", "sarif="),
                        "cannot be written", choreogate("check", sample, "--format", "sarif=" + folder)))
                .allSatisfy((complaint, refused) -> {
                    assertThat(refused.status()).isEqualTo(2);
                    assertThat(refused.err()).contains(complaint);
                });
    }
}
