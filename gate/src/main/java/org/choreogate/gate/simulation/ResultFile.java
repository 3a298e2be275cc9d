package org.choreogate.gate.simulation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.gate.result.Step;

/** Reads the findings of {@code check --format json}. */
final class ResultFile {
    private ResultFile() {}

    /** As much of a finding as it takes to find or follow it. */
    record Entry(String fingerprint, String rule, List<Step> trace) {}

    static List<Entry> read(Path file) throws UnusableInputException {
        try (InputStream in = Files.newInputStream(file)) {
            List<Entry> entries = new ArrayList<>();
            for (JsonNode result : new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .readAll()) {
                if (!result.path("findings").isArray()) {
                    throw new UnusableInputException(
                            file + ": not a result of check --format json: it has no \"findings\"");
                }
                for (String list : List.of("findings", "excused")) {
                    result.path(list).forEach(finding -> entries.add(entry(finding)));
                }
            }
            return entries;
        } catch (JsonProcessingException e) {
            throw new UnusableInputException(
                    file + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr()) + ": not JSON");
        } catch (IOException e) {
            throw OutputFiles.unreadable(file, e);
        }
    }

    private static Entry entry(JsonNode finding) {
        List<Step> trace = new ArrayList<>();
        for (JsonNode step : finding.path("trace")) {
            trace.add(new Step(
                    step.path("from").asText(),
                    step.path("to").asText(),
                    step.path("operation").asText(),
                    Stream.of(Step.Kind.values())
                            .filter(kind -> kind.name()
                                    .equalsIgnoreCase(step.path("kind").asText()))
                            .findFirst()
                            .orElse(Step.Kind.ACTION)));
        }
        return new Entry(
                finding.path("fingerprint").asText(), finding.path("rule").asText(), trace);
    }
}
