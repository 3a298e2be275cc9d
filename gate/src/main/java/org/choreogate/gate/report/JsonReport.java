package org.choreogate.gate.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Connection;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Step;

/** A result as one line of JSON. The line is ASCII, so that it reads the same in every locale. */
public final class JsonReport {
    static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final JsonGenerator json;

    private JsonReport(JsonGenerator json) {
        this.json = json;
    }

    public static String of(Result result) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(line)) {
            new JsonReport(json).result(result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line + "\n";
    }

    private void result(Result result) throws IOException {
        json.writeStartObject();
        json.writeStringField("input", result.input());
        json.writeStringField("verdict", result.verdict().label());
        optional("target", result.target());
        optional("error", result.error());
        json.writeArrayFieldStart("findings");
        for (Finding finding : result.findings()) {
            json.writeStartObject();
            finding(finding);
            json.writeEndObject();
        }
        json.writeEndArray();
        if (!result.excused().isEmpty()) {
            excused(result.excused());
        }
        if (result.changes().isPresent()) {
            changes(result.changes().get());
        }
        strings("unfinished", result.unfinished());
        json.writeArrayFieldStart("connections");
        for (Connection connection : result.connections()) {
            connection(connection);
        }
        json.writeEndArray();
        stats(result.stats());
        json.writeEndObject();
    }

    private void excused(List<Excused> all) throws IOException {
        json.writeArrayFieldStart("excused");
        for (Excused excused : all) {
            json.writeStartObject();
            finding(excused.finding());
            json.writeStringField("ground", excused.ground().name().toLowerCase(Locale.ROOT));
            json.writeStringField("justification", excused.justification());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void changes(List<Change> changes) throws IOException {
        json.writeArrayFieldStart("changes");
        for (Change change : changes) {
            json.writeStartObject();
            json.writeStringField("process", change.process());
            json.writeStringField("partner", change.partner());
            json.writeStringField("effect", change.effect().label());
            json.writeStringField("message", change.sentence());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void finding(Finding finding) throws IOException {
        json.writeStringField("rule", finding.rule());
        json.writeStringField("severity", finding.severity().label());
        json.writeStringField("message", finding.message());
        json.writeStringField("file", finding.position().file());
        json.writeNumberField("line", finding.position().line());
        json.writeNumberField("column", finding.position().column());
        json.writeStringField("fingerprint", finding.fingerprint());
        strings("parties", finding.parties());
        strings("assumes", finding.assumes());
        strings("decisions", finding.decisions());
        json.writeArrayFieldStart("trace");
        for (Step step : finding.trace()) {
            step(step);
        }
        json.writeEndArray();
    }

    private void step(Step step) throws IOException {
        json.writeStartObject();
        if (step.kind() != Step.Kind.ACTION) {
            json.writeStringField("from", step.from());
            json.writeStringField("to", step.to());
        }
        json.writeStringField("operation", step.operation());
        json.writeStringField("kind", step.kind().name().toLowerCase(Locale.ROOT));
        if (step.depth() > 0) {
            json.writeNumberField("depth", step.depth());
        }
        json.writeEndObject();
    }

    private void connection(Connection connection) throws IOException {
        json.writeStartObject();
        json.writeStringField("process", connection.process());
        json.writeStringField("partnerLink", connection.partnerLink());
        strings("partners", connection.partners());
        json.writeEndObject();
    }

    private void stats(Stats stats) throws IOException {
        json.writeObjectFieldStart("stats");
        json.writeNumberField("processes", stats.processes());
        json.writeNumberField("wires", stats.wires());
        json.writeNumberField("states", stats.states());
        json.writeNumberField("transitions", stats.transitions());
        json.writeEndObject();
    }

    private void optional(String name, Optional<String> value) throws IOException {
        if (value.isPresent()) {
            json.writeStringField(name, value.get());
        }
    }

    private void strings(String name, List<?> values) throws IOException {
        json.writeArrayFieldStart(name);
        for (Object value : values) {
            json.writeString(value.toString());
        }
        json.writeEndArray();
    }
}
