package org.choreogate.bpel.rules.process;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Types;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.schema.Type;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.wsdl.Wsdl;

/** Correlation sets find their values in each message, and message exchanges pair requests with replies. */
final class CorrelationRules {
    private final Inspection process;
    private final References references;
    private final Properties properties;

    CorrelationRules(Inspection process, References references, Properties properties) {
        this.process = process;
        this.references = references;
        this.properties = properties;
    }

    void check() {
        for (Node set : process.all("correlationSet")) {
            propertiesOf(set)
                    .forEach(name -> references.property(set, name).ifPresent(property -> checkSimple(set, property)));
        }
        for (Node activity : process.all(MessageRules.ACTIVITIES)) {
            activity.members("correlation").forEach(correlation -> checkCorrelation(activity, correlation));
        }
        checkExchanges();
    }

    private static List<QName> propertiesOf(Node set) {
        return set.get("properties").stream()
                .flatMap(names -> Stream.of(names.split("\\s+")))
                .map(set.xml::qualify)
                .toList();
    }

    private void checkSimple(Node set, Wsdl.Property property) {
        try {
            Optional<Type> type = property.type().map(process.schemas::type).or(() -> property.element()
                    .map(name -> process.schemas.element(name).type()));
            if (type.isEmpty() || type.get().content() instanceof Type.Children) {
                process.report(
                        "SA00045",
                        set,
                        "The property " + property.name().getLocalPart() + " of " + set.label()
                                + " has no simple type.");
            }
        } catch (TooComplexException e) {
            process.report(
                    "SA00045",
                    set,
                    "The type of " + property.name().getLocalPart() + " is unusable: " + e.getMessage() + ".");
        }
    }

    private void checkCorrelation(Node activity, Node correlation) {
        Optional<Wsdl.Operation> operation = process.scoping.operation(activity);
        if (activity.is("invoke") && operation.isPresent() && process.isStandard()) {
            boolean twoWay = operation.get().output().isPresent();
            if (twoWay != correlation.has("pattern") && (!twoWay || process.isComplete())) {
                process.report(
                        "SA00046",
                        correlation,
                        "A correlation of " + activity.label()
                                + (twoWay
                                        ? " needs a pattern, as the operation has a response."
                                        : " may have no pattern, as the operation is one-way."));
            }
        }
        String rule = activity.is("onEvent") ? "SA00088" : References.UNDECLARED;
        Optional<Node> set =
                correlation.get("set").flatMap(name -> references.declaration(rule, "correlationSet", activity, name));
        if (set.isEmpty()) {
            return;
        }
        boolean ownSet = activity.is("onEvent") && activity.contains(set.get());
        for (Wsdl.Message message : correlated(activity, correlation)) {
            for (QName property : propertiesOf(set.get())) {
                if (ownSet || process.definitions.property(property).isPresent()) {
                    DataType type = Types.message(message.name(), process.definitions);
                    properties.requireAlias(ownSet ? "SA00088" : "SA00021", correlation, property, type);
                }
            }
        }
    }

    private List<Wsdl.Message> correlated(Node activity, Node correlation) {
        String pattern =
                activity.is("reply") ? "response" : correlation.get("pattern").orElse("request");
        List<Wsdl.Message> messages = new ArrayList<>();
        if (pattern.startsWith("request") || pattern.startsWith("out")) {
            process.scoping.request(activity).ifPresent(messages::add);
        }
        if (pattern.endsWith("response") || pattern.endsWith("in")) {
            process.scoping.response(activity).ifPresent(messages::add);
        }
        return messages;
    }

    /** A named exchange must be declared, and must be the same declaration at the request and at the reply. */
    private void checkExchanges() {
        if (!process.isStandard() || !process.isComplete()) {
            return;
        }
        Map<List<Object>, List<Node>> channels = new LinkedHashMap<>();
        for (Node activity : process.all("receive", "onMessage", "onEvent", "reply")) {
            channels.computeIfAbsent(
                            List.of(process.scoping.find("partnerLink", activity), activity.xml.token("operation")),
                            unused -> new ArrayList<>())
                    .add(activity);
        }
        channels.values().forEach(this::checkChannel);
    }

    private void checkChannel(List<Node> activities) {
        Map<Node, Object> exchanges = new LinkedHashMap<>();
        Set<Object> asked = new HashSet<>();
        Set<Object> answered = new HashSet<>();
        boolean reported = false;
        for (Node activity : activities) {
            String name = activity.get("messageExchange").orElse("");
            Object exchange = name;
            if (!name.isEmpty()) {
                String rule = activity.is("onEvent") ? "SA00089" : "SA00061";
                Optional<Node> declaration = references.declaration(rule, "messageExchange", activity, name);
                reported |= declaration.isEmpty() && !activity.is("onEvent");
                exchange = declaration.isPresent() ? declaration.get() : name;
                exchanges.put(activity, exchange);
            }
            (activity.is("reply") ? answered : asked).add(exchange);
        }
        if (reported || asked.isEmpty() || answered.isEmpty()) {
            return;
        }
        exchanges.keySet().stream()
                .filter(activity ->
                        !asked.contains(exchanges.get(activity)) || !answered.contains(exchanges.get(activity)))
                .findFirst()
                .ifPresent(activity -> process.report(
                        "SA00061",
                        activity,
                        "No " + (activity.is("reply") ? "request" : "reply") + " uses the message exchange "
                                + activity.xml.token("messageExchange") + " that " + activity.label() + " sees."));
    }
}
