package org.choreogate.bpel.rules.process;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.wsdl.Wsdl;

/** Each message activity fits its partner link, its operation and that operation's messages. */
final class MessageRules {
    static final String[] ACTIVITIES = {"receive", "onMessage", "onEvent", "reply", "invoke"};

    private final Inspection process;
    private final References references;

    MessageRules(Inspection process, References references) {
        this.process = process;
        this.references = references;
    }

    void check() {
        for (Node activity : process.all(ACTIVITIES)) {
            checkOperation(activity);
            Scoping scoping = process.scoping;
            switch (activity.kind) {
                case "invoke" -> {
                    checkData(activity, scoping.request(activity), "inputVariable", "toPart", "SA00051");
                    checkData(activity, scoping.response(activity), "outputVariable", "fromPart", "SA00052");
                }
                case "reply" -> checkData(activity, scoping.response(activity), "variable", "toPart", "SA00059");
                case "receive" -> checkData(activity, scoping.request(activity), "variable", "fromPart", "SA00055");
                case "onMessage" -> checkData(activity, scoping.request(activity), "variable", "fromPart", "SA00063");
                default -> checkEvent(activity);
            }
        }
    }

    private void checkOperation(Node activity) {
        Optional<Node> link = activity.get("partnerLink")
                .flatMap(name -> references.declaration("SA00010", "partnerLink", activity, name));
        String role = Scoping.role(activity);
        // A link with no role at all has a finding of its own.
        if (link.isPresent()
                && !link.get().has(role)
                && link.get().has(activity.is("invoke") ? "myRole" : "partnerRole")
                && process.isComplete()) {
            process.report(
                    activity.is("onEvent") ? "SA00084" : "SA00010",
                    activity,
                    activity.label() + " needs a " + role + " on " + link.get().label() + ".");
        }
        Optional<QName> portType = process.scoping.portType(activity);
        if (portType.isEmpty()) {
            return;
        }
        String implied = portType.get().getLocalPart();
        activity.reference("portType")
                .filter(named -> !named.equals(portType.get()))
                .ifPresent(named -> process.report(
                        "SA00005",
                        activity,
                        activity.label() + " names the port type " + named + ", but its partner link has "
                                + portType.get() + "."));
        Optional<Wsdl.Operation> operation = process.scoping.operation(activity);
        if (operation.isPresent()) {
            checkAnswer(activity, operation.get());
        } else if (process.definitions.portType(portType.get()).isPresent()) {
            activity.get("operation")
                    .ifPresent(name -> references.once(
                            "SA00010", activity, "The port type " + implied + " has no operation " + name + "."));
        }
    }

    private void checkAnswer(Node activity, Wsdl.Operation operation) {
        boolean takesAnswer = activity.is("invoke")
                && (activity.has("outputVariable")
                        || !activity.members("fromPart").isEmpty());
        if (operation.output().isEmpty() && (takesAnswer || activity.is("reply"))) {
            process.report("SA00047", activity, activity.label() + " needs a response, but its operation is one-way.");
        }
    }

    private void checkData(Node activity, Optional<Wsdl.Message> message, String attribute, String part, String both) {
        List<Node> parts = activity.members(part);
        if (activity.has(attribute) && !parts.isEmpty()) {
            process.report(both, activity, activity.label() + " has both its " + attribute + " and <" + part + "s>.");
        }
        parts.forEach(each -> references.variableIn(each, part.equals("toPart") ? "fromVariable" : "toVariable"));
        Optional<DataType> type = references.variableIn(activity, attribute);
        if (message.isPresent()) {
            checkParts(activity, message.get(), attribute, part);
            type.ifPresent(known ->
                    checkFit(activity.is("invoke") ? "SA00048" : "SA00058", activity, attribute, known, message.get()));
        }
    }

    private void checkEvent(Node event) {
        int typings = DeclarationRules.typings(event);
        if (!event.members("fromPart").isEmpty() && (event.has("variable") || typings > 0)) {
            process.report("SA00085", event, event.label() + " has <fromParts>, so it may have no variable or type.");
        } else if (event.has("variable")
                && (typings > 1 || (typings == 0 && process.isComplete() && process.isStandard()))) {
            process.report(
                    "SA00090", event, event.label() + " needs either a messageType or an element for its variable.");
        }
        process.scoping.request(event).ifPresent(message -> {
            checkParts(event, message, "variable", "fromPart");
            event.get("variable")
                    .flatMap(name -> process.scoping.declaredType(event))
                    .ifPresent(type -> checkFit("SA00087", event, "variable", type, message));
        });
    }

    private void checkParts(Node activity, Wsdl.Message message, String attribute, String kind) {
        List<Node> parts = activity.members(kind);
        String name = message.name().getLocalPart();
        if (message.parts().isEmpty() != parts.isEmpty() && (parts.size() > 0 || !activity.has(attribute))) {
            if (!parts.isEmpty()) {
                process.report(
                        "SA00047", activity, activity.label() + " has <" + kind + "s>, but " + name + " has no parts.");
            } else if (process.isComplete() && process.isStandard()) {
                process.report(
                        "SA00047",
                        activity,
                        activity.label() + " needs its " + attribute + " or <" + kind + "s> for the message " + name
                                + ".");
            }
            return;
        }
        Set<String> missing = new LinkedHashSet<>();
        message.parts().forEach(part -> missing.add(part.name()));
        boolean allKnown = true;
        for (Node part : parts) {
            Optional<String> named = part.get("part");
            named.ifPresent(missing::remove);
            if (named.flatMap(message::part).isEmpty()) {
                allKnown = false;
                named.ifPresent(unknown -> process.report(
                        kind.equals("toPart") ? "SA00054" : "SA00053",
                        part,
                        "The message " + name + " has no part " + unknown + "."));
            }
        }
        if (kind.equals("toPart") && !parts.isEmpty() && !missing.isEmpty() && allKnown && process.isComplete()) {
            process.report(
                    "SA00050", activity, activity.label() + " has no <toPart> for " + String.join(", ", missing) + ".");
        }
    }

    /** Engines fit a variable of a schema type to a message as best they can. */
    private void checkFit(String rule, Node activity, String attribute, DataType type, Wsdl.Message message) {
        if (!fits(type, message) && process.defines(type)) {
            boolean tolerated = type.kind() != DataType.Kind.MESSAGE;
            process.report(rule, activity, misfit(activity, attribute, type, message), tolerated);
        }
    }

    private static boolean fits(DataType type, Wsdl.Message message) {
        return switch (type.kind()) {
            case MESSAGE -> type.name().equals(message.name());
            case ELEMENT -> message.soleElement().equals(Optional.of(type.name()));
            case TYPE -> false;
        };
    }

    private static String misfit(Node activity, String attribute, DataType type, Wsdl.Message message) {
        boolean alike = type.name().getLocalPart().equals(message.name().getLocalPart());
        return activity.label() + " needs the message "
                + (alike ? message.name() : message.name().getLocalPart())
                + ", but its variable " + activity.get(attribute).orElseThrow() + " holds the "
                + type.kind().name().toLowerCase(Locale.ROOT) + " "
                + (alike ? type.name() : type.name().getLocalPart())
                + ".";
    }
}
