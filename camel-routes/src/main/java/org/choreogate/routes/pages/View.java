package org.choreogate.routes.pages;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.choreogate.gate.report.SvgSequence;
import org.choreogate.gate.report.Templates;
import org.choreogate.gate.result.Step;
import org.choreogate.routes.http.Access;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.http.Visitor;
import org.choreogate.routes.store.Json;

/** A page in the making: its template, and the values for it. */
final class View {
    private final String template;
    private final Map<String, Object> model = new HashMap<>();

    View(String template, Visitor visitor) {
        this.template = template;
        model.put("formKey", visitor.formKey());
        visitor.principal().ifPresent(principal -> model.put("user", principal));
        model.put("isAdmin", visitor.principal().filter(Access.ADMIN::allows).isPresent());
        model.put("mayDeploy", visitor.principal().filter(Access.DEPLOY::allows).isPresent());
    }

    View with(String name, Object value) {
        model.put(name, value);
        return this;
    }

    /** A decision or violation, with a {@code diagram} beside each trace. */
    static Object illustrated(JsonNode json) {
        for (JsonNode finding : json.findParents("trace")) {
            ((ObjectNode) finding).put("diagram", SvgSequence.draw(trace(finding), parties(finding)));
        }
        return Json.MAPPER.convertValue(json, Object.class);
    }

    static List<Step> trace(JsonNode finding) {
        return finding.path("trace")
                .valueStream()
                .map(step -> new Step(
                        step.path("from").asText(),
                        step.path("to").asText(),
                        step.path("operation").asText(),
                        Step.Kind.valueOf(step.path("kind").asText().toUpperCase(Locale.ROOT)),
                        step.path("depth").asInt()))
                .toList();
    }

    /** Those whom a finding concerns, or who is to blame for a violation. */
    static List<String> parties(JsonNode finding) {
        return Stream.concat(finding.path("parties").valueStream(), Stream.of(finding.path("blame")))
                .map(JsonNode::asText)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    Reply reply() {
        return Reply.of(200, Reply.HTML, Templates.render(View.class, template + ".ftlh", model));
    }
}
