package org.choreogate.bpel.rules.process;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;

/** Partner links, variables and correlation sets are declared once, completely, and in terms that exist. */
final class DeclarationRules {
    private static final List<String> TYPINGS =
            List.of("messageType", "type", "element", "faultMessageType", "faultElement");

    private final Inspection process;
    private final References references;

    DeclarationRules(Inspection process, References references) {
        this.process = process;
        this.references = references;
    }

    /** In how many ways a variable, a catch or an onEvent gives a type. */
    static int typings(Node declaration) {
        int count = 0;
        for (String attribute : TYPINGS) {
            count += declaration.has(attribute) ? 1 : 0;
        }
        return count;
    }

    void check() {
        unique("SA00018", "partnerLink");
        unique("SA00023", "variable");
        unique("SA00044", "correlationSet");
        unique("SA00064", "link");
        process.all("partnerLink").forEach(this::checkPartnerLink);
        process.all("variable").forEach(this::checkVariable);
        process.all("variable", "catch", "onEvent").forEach(this::checkType);
        process.all("throw").forEach(activity -> references.variableIn(activity, "faultVariable"));
        for (Node validate : process.all("validate")) {
            validate.get("variables").stream()
                    .flatMap(names -> Stream.of(names.split("\\s+")))
                    .forEach(name -> references.variable(validate, name));
        }
        for (Node loop : process.all("forEach")) {
            implicit("SA00076", loop, loop, "counterName");
        }
        for (Node handler : process.all("catch")) {
            checkName(handler, "faultVariable");
        }
        for (Node event : process.all("onEvent")) {
            implicit("SA00086", event, event, "variable");
            event.members("fromPart").forEach(part -> implicit("SA00086", event, part, "toVariable"));
        }
    }

    private void unique(String rule, String kind) {
        for (Node list : process.all(kind + "s")) {
            process.distinct(
                    rule,
                    list.children(kind),
                    member -> member.get("name"),
                    name -> "The <" + kind + "> " + name + " is declared twice in one place.");
        }
    }

    private void checkPartnerLink(Node link) {
        if (link.parent().is("partner")) {
            return;
        }
        if (!link.has("myRole") && !link.has("partnerRole") && process.isComplete()) {
            process.report("SA00016", link, link.label() + " has neither a myRole nor a partnerRole.");
        } else if (link.has("initializePartnerRole") && !link.has("partnerRole") && process.isComplete()) {
            process.report("SA00017", link, link.label() + " has initializePartnerRole but no partnerRole.");
        }
        Optional<Wsdl.PartnerLinkType> type = link.reference("partnerLinkType")
                .flatMap(name -> references.definition(link, "partner link type", name, Definitions::partnerLinkType));
        for (String attribute : List.of("myRole", "partnerRole")) {
            Optional<String> role = link.get(attribute);
            if (type.isPresent() && role.isPresent()) {
                QName portType = type.get().roles().get(role.get());
                if (portType == null) {
                    String name = type.get().name().getLocalPart();
                    references.once(
                            "SA00010", link, "The partner link type " + name + " has no role " + role.get() + ".");
                } else {
                    references.definition(link, "port type", portType, Definitions::portType);
                }
            }
        }
    }

    private void checkVariable(Node variable) {
        checkName(variable, "name");
        int typings = typings(variable);
        if (typings > 1
                || (typings == 0
                        && process.isComplete()
                        && !process.source.dialect().isBpel4ws())) {
            process.report("SA00025", variable, variable.label() + " needs just one of messageType, type and element.");
        }
    }

    private void checkType(Node declaration) {
        if (typings(declaration) != 1) {
            return;
        }
        declaration
                .reference("messageType")
                .or(() -> declaration.reference("faultMessageType"))
                .ifPresent(name -> references.definition(declaration, "message", name, Definitions::message));
        declaration
                .reference("element")
                .or(() -> declaration.reference("faultElement"))
                .ifPresent(name -> references.component(declaration, Space.ELEMENT, name));
        declaration.reference("type").ifPresent(name -> references.component(declaration, Space.TYPE, name));
    }

    private void checkName(Node declaration, String attribute) {
        declaration
                .get(attribute)
                .filter(name -> name.contains(".") && process.isStandard())
                .ifPresent(name ->
                        process.report("SA00024", declaration, "The variable " + name + " has a dot in its name."));
    }

    /** A variable that a construct declares for the scope inside it. */
    private void implicit(String rule, Node construct, Node declaration, String attribute) {
        checkName(declaration, attribute);
        for (Node scope : construct.children("scope")) {
            for (Node variable : scope.members("variable")) {
                if (variable.get("name").isPresent() && variable.get("name").equals(declaration.get(attribute))) {
                    process.report(
                            rule, variable, variable.label() + " is already declared by its <" + construct.kind + ">.");
                }
            }
        }
    }
}
