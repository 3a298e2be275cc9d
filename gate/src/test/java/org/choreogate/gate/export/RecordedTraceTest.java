package org.choreogate.gate.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedTraceTest {
    private static final String ORDER = "../wsdl-samples/async-order";
    private static final Map<String, String> SERVICES = Map.of(
            "place",
            "ShopService",
            "ship",
            "WarehouseService",
            "shipped",
            "ShippingService",
            "delivered",
            "CustomerService");

    @TempDir
    Path folder;

    /** @param messages each an operation and an order's number */
    private ModelExport.Exported trace(String path, String... messages) throws Exception {
        StringBuilder log = new StringBuilder();
        for (String message : messages) {
            String[] words = message.split(" ", 2);
            String body =
                    "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Body><o:%s xmlns:o='urn:samples:order'><order>%s</order><article>x</article></o:%1$s></e:Body></e:Envelope>"
                            .formatted(words[0], words[1]);
            log.append("{\"time\":1,\"service\":\"%s\",\"kind\":\"request\",\"body\":\"%s\"}\n"
                    .formatted(SERVICES.get(words[0]), body));
        }
        return new ModelExport(List.of(path), Optional.empty(), false, Limits.none())
                .trace(Files.writeString(folder.resolve("traffic.jsonl"), log).toString());
    }

    /** The steps of the trace that send a message or complete, as the exported system takes them. */
    private static List<String> followed(String path, ModelExport.Exported trace) throws Exception {
        return new UppaalReader(ModelExportTest.export(path, ModelExport.Format.UPPAAL))
                .follow(trace.text()).stream()
                        .filter(comment -> comment.contains(" sends ") || comment.equals("complete"))
                        .map(comment -> comment.replaceFirst(".* sends (\\w+).*", "$1"))
                        .toList();
    }

    @Test
    void aRecordedConversationIsARunOfTheExportedSystem() throws Exception {
        ModelExport.Exported trace = trace(ORDER, "place 1", "ship 1", "shipped 1", "delivered 1");

        assertThat(trace.findings()).isEmpty();
        assertThat(followed(ORDER, trace)).containsExactly("place", "ship", "shipped", "delivered", "complete");
    }

    @Test
    void theTraceStopsWhereTheRecordingLeavesTheModel() throws Exception {
        ModelExport.Exported trace = trace(ORDER, "place 1", "ship 1", "ship 1", "shipped 1");

        assertThat(followed(ORDER, trace)).containsExactly("place", "ship");
        assertThat(trace.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.position().line()).isEqualTo(3);
            assertThat(finding.message()).contains("shop sends ship to warehouse");
        });
    }

    @Test
    void ofInterleavedConversationsTheFirstIsTakenAndAmongSeveralModelsItsOwn() throws Exception {
        Path both = Files.createDirectory(folder.resolve("both"));
        for (String sample : List.of(ORDER, "../wsdl-samples/marketplace")) {
            Path copy = Files.createDirectory(both.resolve(sample.endsWith("order") ? "z" : "a"));
            try (Stream<Path> files = Files.list(Path.of(sample))) {
                for (Path file : files.toList()) {
                    Files.copy(file, copy.resolve(file.getFileName()));
                }
            }
        }
        ModelExport.Exported trace = trace(both.toString(), "place 1", "place 2", "ship 1");

        assertThat(followed(both.toString(), trace)).containsExactly("place", "ship");
        assertThat(trace.remarks()).singleElement().asString().contains("leaves out 1 message");
    }

    @Test
    void aRecordingOfSomethingElseIsRefused() {
        assertThatThrownBy(() -> trace("../wsdl-samples/marketplace", "place 1"))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContaining("has no request for a service of this deployment");
    }
}
