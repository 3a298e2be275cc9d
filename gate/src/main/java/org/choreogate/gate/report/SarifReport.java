package org.choreogate.gate.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.Version;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.RuleText;
import org.choreogate.gate.rules.RuleTexts;
import org.choreogate.gate.rules.Rules;

/** Results as one run of a SARIF 2.1.0 log. The messages and decisions that lead to a finding are its code flow. */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private final JsonGenerator json;
    private final Map<String, Integer> ruleIndexes = new LinkedHashMap<>();
    private final Map<String, Integer> occurrences = new HashMap<>();

    private interface Content {
        void write() throws IOException;
    }

    private SarifReport(JsonGenerator json) {
        this.json = json;
    }

    static String of(List<Result> results) {
        StringWriter text = new StringWriter();

        try (JsonGenerator json = JsonReport.FACTORY.createGenerator(text).useDefaultPrettyPrinter()) {
            new SarifReport(json).log(results);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private void log(List<Result> results) throws IOException {
        element(() -> {
            json.writeStringField("$schema", SCHEMA);
            json.writeStringField("version", "2.1.0");
            array(
                    "runs",
                    () -> element(() -> {
                        array("results", () -> results(results));
                        array("invocations", () -> element(() -> invocation(results)));
                        object("tool", () -> object("driver", this::driver));
                    }));
        });
    }

    private void results(List<Result> results) throws IOException {
        for (Result result : results) {
            for (Finding finding : result.findings()) {
                element(() -> finding(finding));
            }
            for (Excused excused : result.excused()) {
                element(() -> {
                    finding(excused.finding());
                    array(
                            "suppressions",
                            () -> element(() -> {
                                json.writeStringField("kind", "external");
                                json.writeStringField("justification", excused.justification());
                            }));
                });
            }
        }
    }

    private void finding(Finding finding) throws IOException {
        ruleIndexes.putIfAbsent(finding.rule(), ruleIndexes.size());
        json.writeStringField("ruleId", finding.rule());
        json.writeNumberField("ruleIndex", ruleIndexes.getOrDefault(finding.rule(), 0));
        json.writeStringField("level", finding.severity().label());
        message("message", finding.message());
        array("locations", () -> element(() -> place(finding.position())));
        int occurrence = occurrences.merge(finding.fingerprint(), 1, Integer::sum);
        object(
                "partialFingerprints",
                () -> json.writeStringField("choreogate/v1", finding.fingerprint() + ":" + occurrence));
        List<Remark> course = course(finding);
        if (!course.isEmpty()) {
            array("codeFlows", () -> element(() -> array("threadFlows", () -> element(() -> steps(course)))));
        }
    }

    /** A trace whose steps have no places of their own is shown at the finding's. */
    private static List<Remark> course(Finding finding) {
        List<Remark> course = new ArrayList<>(finding.course());
        if (course.isEmpty()) {
            finding.trace().forEach(step -> course.add(new Remark(step.sentence(), finding.position())));
        }
        if (!course.isEmpty()) {
            course.add(new Remark(finding.message(), finding.position()));
        }
        return course;
    }

    private void steps(List<Remark> course) throws IOException {
        json.writeArrayFieldStart("locations");
        for (Remark step : course) {
            element(() -> object("location", () -> {
                place(step.position());
                message("message", step.text());
            }));
        }
        json.writeEndArray();
    }

    private void place(Position position) throws IOException {
        object("physicalLocation", () -> {
            object("artifactLocation", () -> json.writeStringField("uri", Locations.uri(position.file())));
            object("region", () -> {
                json.writeNumberField("startLine", Math.max(1, position.line()));
                json.writeNumberField("startColumn", Math.max(1, position.column()));
            });
        });
    }

    /** A log without results must not look clean when the check did not finish. */
    private void invocation(List<Result> results) throws IOException {
        List<String> problems = new ArrayList<>();
        for (Result result : results) {
            result.error().ifPresent(problems::add);
            result.unfinished().forEach(reason -> problems.add(result.title() + ": not finished: " + reason));
        }
        json.writeBooleanField("executionSuccessful", problems.isEmpty());
        json.writeArrayFieldStart("toolExecutionNotifications");
        for (String problem : problems) {
            element(() -> {
                json.writeStringField("level", "error");
                message("message", problem);
            });
        }
        json.writeEndArray();
    }

    private void driver() throws IOException {
        json.writeStringField("name", "Choreogate");
        json.writeStringField("version", Version.text());
        json.writeArrayFieldStart("rules");
        for (String id : ruleIndexes.keySet()) {
            RuleText rule = RuleTexts.named(id).orElseThrow().unmarked();
            element(() -> {
                json.writeStringField("id", id);
                message("shortDescription", rule.summary());
                message("fullDescription", rule.meaning());
                message("help", rule.mend());
                object(
                        "defaultConfiguration",
                        () -> json.writeStringField("level", Rules.severity(id).label()));
            });
        }
        json.writeEndArray();
    }

    /** In a SARIF message, single braces make a placeholder and {@code [text](target)} a link. */
    private void message(String name, String text) throws IOException {
        String plain = text.replace("{", "{{").replace("}", "}}");
        object(
                name,
                () -> json.writeStringField(
                        "text", plain.contains("](") ? plain.replaceAll("[\\[\\]\\\\]", "\\\\$0") : plain));
    }

    private void object(String name, Content content) throws IOException {
        json.writeFieldName(name);
        element(content);
    }

    private void element(Content content) throws IOException {
        json.writeStartObject();
        content.write();
        json.writeEndObject();
    }

    private void array(String name, Content content) throws IOException {
        json.writeArrayFieldStart(name);
        content.write();
        json.writeEndArray();
    }
}
