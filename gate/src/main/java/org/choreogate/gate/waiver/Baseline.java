package org.choreogate.gate.waiver;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;

/**
 * The findings that an estate had when it adopted the gate. Each entry excuses one finding, once, so a second of the
 * same kind is new; and so is one that has become graver.
 */
final class Baseline {
    private static final String VERSION_KEY = "choreogateBaseline";
    private static final String VERSION = "1";

    private final Map<String, List<Severity>> unused = new HashMap<>();

    private Baseline() {}

    /** @throws UnusableInputException if the file is missing or is no baseline */
    static Baseline read(Path file) throws UnusableInputException {
        Baseline baseline = new Baseline();
        try (JsonParser json = new JsonFactory().createParser(Files.readAllBytes(file))) {
            String version = "";
            if (json.nextToken() == JsonToken.START_OBJECT) {
                for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                    JsonToken value = json.nextToken();
                    if (key.equals(VERSION_KEY)) {
                        version = json.getText();
                    } else if (key.equals("findings") && value == JsonToken.START_ARRAY) {
                        baseline.readEntries(json);
                    }
                    json.skipChildren();
                }
            }
            if (!version.equals(VERSION)) {
                throw new UnusableInputException(file
                        + (version.isEmpty()
                                ? ": is not a baseline"
                                : ": is a baseline of version " + version + ", which needs a newer Choreogate"));
            }
            return baseline;
        } catch (JsonProcessingException e) {
            throw new UnusableInputException(
                    file + ":" + e.getLocation().getLineNr() + ": is not a baseline: it is not JSON");
        } catch (NoSuchFileException e) {
            throw new UnusableInputException(file + ": no such baseline; --write-baseline makes one");
        } catch (IOException e) {
            throw new UnusableInputException(file + ": cannot be read: " + OutputFiles.reason(e));
        }
    }

    /** An entry that says too little excuses nothing. */
    private void readEntries(JsonParser json) throws IOException {
        while (json.nextToken() == JsonToken.START_OBJECT) {
            Map<String, String> entry = new HashMap<>();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                entry.put(key, json.nextTextValue());
                json.skipChildren();
            }
            for (Severity severity : Severity.values()) {
                if (severity.label().equals(entry.get("severity"))) {
                    add(String.valueOf(entry.get("fingerprint")), severity);
                }
            }
        }
    }

    private void add(String fingerprint, Severity severity) {
        unused.computeIfAbsent(fingerprint, key -> new ArrayList<>()).add(severity);
    }

    /** The baseline that holds just the findings of this result. */
    static Baseline of(Result result) {
        Baseline baseline = new Baseline();
        result.findings().forEach(finding -> baseline.add(finding.fingerprint(), finding.severity()));
        return baseline;
    }

    /** Excuses the findings that it holds, and uses their entries up. */
    Result apply(Result result) {
        List<Finding> counting = new ArrayList<>();
        List<Excused> known = new ArrayList<>();
        for (Finding finding : result.findings()) {
            List<Severity> entries = unused.getOrDefault(finding.fingerprint(), List.of());
            Optional<Severity> entry = entries.stream()
                    .filter(severity -> severity.compareTo(finding.severity()) <= 0)
                    .max(Comparator.naturalOrder());
            if (entry.isPresent()) {
                entries.remove(entry.get());
                known.add(new Excused(finding, Excused.Ground.BASELINE, "in the baseline"));
            } else {
                counting.add(finding);
            }
        }
        return result.judged(counting, known);
    }

    /** How many entries have excused nothing so far. */
    int unusedEntries() {
        return unused.values().stream().mapToInt(List::size).sum();
    }

    /** The file for the findings that these results excuse as known. It is sorted, and holds no line numbers. */
    static String text(List<Result> results) {
        List<Finding> findings = results.stream()
                .flatMap(result -> result.excused().stream())
                .filter(excused -> excused.ground() == Excused.Ground.BASELINE)
                .map(Excused::finding)
                .sorted(Comparator.comparing(Finding::rule)
                        .thenComparing(Finding::subject)
                        .thenComparing(Finding::severity))
                .toList();
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            json.setPrettyPrinter(
                    new DefaultPrettyPrinter().withObjectIndenter(lines).withArrayIndenter(lines));
            json.writeStartObject();
            json.writeFieldName(VERSION_KEY);
            json.writeNumber(VERSION);
            json.writeArrayFieldStart("findings");
            for (Finding finding : findings) {
                json.writeStartObject();
                json.writeStringField("fingerprint", finding.fingerprint());
                json.writeStringField("rule", finding.rule());
                json.writeStringField("severity", finding.severity().label());
                json.writeStringField("subject", finding.subject());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }
}
