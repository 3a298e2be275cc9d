package org.choreogate.gate.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NegativeScenariosTest {
    private static final Map<String, String> SERVICES =
            Map.of("place", "Shop", "ship", "Warehouse", "shipped", "Shipping", "delivered", "Customer");
    private static final String PLACE = "customer -> shop : place";
    private static final String SHIPPED = "warehouse -> shop : shipped";
    private static final String DELIVERED = "shop -> customer : delivered";

    @TempDir
    Path folder;

    @BeforeEach
    void copySample() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("..", "wsdl-samples", "async-order"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
    }

    private void forbid(String after, String not, String until) throws IOException {
        Files.writeString(
                folder.resolve("never.puml"),
                "@startuml Never\ngroup after\n%s\nend\ngroup not\n%s\nend\ngroup until\n%s\nend\n@enduml"
                        .formatted(after, not, until));
    }

    /** @param messages each an operation and an order's number */
    private List<Finding> replay(Options options, String... messages) throws IOException {
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < messages.length; i++) {
            String[] words = messages[i].split(" ", -1);
            log.append(
                    """
                    {"time": "2026-01-01T00:00:%02dZ", "service": "%sService", "kind": "request", "exchange": "%1$d", "body": \
                    "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Body><o:%s xmlns:o='urn:samples:order'>\
                    <order>%s</order><article>a</article></o:%3$s></e:Body></e:Envelope>"}
                    """
                            .formatted(i, SERVICES.get(words[0]), words[0], words[1]));
        }
        Path file = Files.writeString(folder.resolve("log.jsonl"), log);
        Result result = new Replay(options, remark -> {}).run(folder.toString(), file.toString(), Limits.none());
        assertThat(result.error()).isEmpty();
        return result.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList();
    }

    @Test
    void eachConversationIsHeldToTheScenarioOnItsOwn() throws IOException {
        String[] traffic = {"place 1", "ship 1", "shipped 1", "place 2", "delivered 1", "ship 2", "shipped 2"};

        forbid(PLACE, DELIVERED, SHIPPED);
        assertThat(replay(Options.DEFAULT, traffic)).isEmpty();

        forbid(SHIPPED, DELIVERED, PLACE);
        assertThat(replay(Options.DEFAULT, traffic)).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("negative-scenario");
            assertThat(finding.message()).contains("shop sent delivered to customer", "Never");
        });
    }

    @Test
    void aMessageThatTheMonitorCannotHaveSeenRaisesNoAlarm() throws IOException {
        forbid(PLACE, DELIVERED, SHIPPED);
        assertThat(replay(
                        Options.DEFAULT.withUnobserved(Set.of("ShippingService")), "place 1", "ship 1", "delivered 1"))
                .isEmpty();

        forbid("", DELIVERED, PLACE);
        assertThat(replay(Options.DEFAULT, "shipped 1", "delivered 1")).isEmpty();
    }

    @Test
    void theMonitorFileCarriesTheScenarios() throws IOException, UnusableInputException {
        forbid(PLACE, DELIVERED, SHIPPED);
        MonitorModel model = MonitorExport.of(Importer.read(List.of(folder)));

        assertThat(model.prohibitions()).hasSize(1);
        assertThat(MonitorFile.read(
                        new ByteArrayInputStream(MonitorFile.write(model).getBytes(StandardCharsets.UTF_8))))
                .isEqualTo(model);
    }
}
