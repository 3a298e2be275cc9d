package org.choreogate.bpel.rules.process;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Types;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.Namespaces;
import org.jspecify.annotations.Nullable;

/** What the names in a process refer to. */
final class Scoping {
    private final Inspection process;
    private final Map<String, Map<Node, Map<String, Node>>> tables = new HashMap<>();

    Scoping(Inspection process) {
        this.process = process;
    }

    /**
     * The nearest declaration of a name. An onEvent looks into its own scope first.
     *
     * @param kind {@code partnerLink}, {@code correlationSet}, {@code messageExchange}, {@code link} or {@code variable}
     */
    Optional<Node> find(String kind, Node use, String name) {
        Node start =
                use.is("onEvent") ? use.children("scope").stream().findFirst().orElse(use) : use;
        Map<Node, Map<String, Node>> ofKind = tables.computeIfAbsent(kind, unused -> tables(kind));
        for (Node level = start; level != null; level = level.parent) {
            Node found = ofKind.getOrDefault(level, Map.of()).get(name);
            if (found != null) {
                return Optional.of(found);
            }
        }
        return Optional.empty();
    }

    /** The declaration that the attribute of the same name refers to. */
    Optional<Node> find(String kind, Node use) {
        return use.get(kind).flatMap(name -> find(kind, use, name));
    }

    Optional<DataType> typeOf(Node use, String variable) {
        return find("variable", use, variable).flatMap(this::declaredType);
    }

    /** The port type of the role that a message activity plays or calls. */
    Optional<QName> portType(Node activity) {
        return find("partnerLink", activity).flatMap(link -> link.reference("partnerLinkType")
                .flatMap(process.definitions::partnerLinkType)
                .flatMap(type -> link.get(role(activity)).map(type.roles()::get)));
    }

    static String role(Node activity) {
        return activity.is("invoke") ? "partnerRole" : "myRole";
    }

    Optional<Wsdl.Operation> operation(Node activity) {
        return activity.get("operation").flatMap(name -> Types.find(portType(activity), name, process.definitions));
    }

    /** The request that an activity sends or takes. */
    Optional<Wsdl.Message> request(Node activity) {
        return operation(activity).flatMap(Wsdl.Operation::input).flatMap(process.definitions::message);
    }

    /** The response or fault that a reply sends, or the response that an invoke takes. */
    Optional<Wsdl.Message> response(Node activity) {
        return operation(activity)
                .flatMap(operation -> activity.has("faultName")
                        ? activity.reference("faultName")
                                .map(QName::getLocalPart)
                                .map(operation.faults()::get)
                        : operation.output())
                .flatMap(process.definitions::message);
    }

    /** The type of a declared variable, if it is declared in just one way. */
    Optional<DataType> declaredType(Node declaration) {
        if (declaration.is("forEach")) {
            return Types.plain(Optional.empty(), Optional.of(new QName(Namespaces.XSD, "unsignedInt")));
        }
        if (declaration.is("fromPart")) {
            return declaration
                    .enclosing(outer -> outer.is("onEvent"))
                    .flatMap(this::request)
                    .flatMap(message -> message.part(declaration.xml.token("part")))
                    .flatMap(part -> Types.plain(part.element(), part.type()));
        }
        return DeclarationRules.typings(declaration) == 1
                ? Types.declared(declaration.xml, process.definitions)
                        .filter(type -> !type.name().getLocalPart().startsWith("##"))
                : Optional.empty();
    }

    /** The names of one kind, by the node in which they are visible. */
    private Map<Node, Map<String, Node>> tables(String kind) {
        Map<Node, Map<String, Node>> table = new HashMap<>();
        for (Node declaration : process.all(kind)) {
            declare(table, declaration.parent().parent, declaration, "name");
        }
        if (kind.equals("variable")) {
            process.all("container").forEach(older -> declare(table, older.parent().parent, older, "name"));
            for (Node handler : process.all("catch")) {
                if (process.isStandard() || DeclarationRules.typings(handler) > 0) {
                    declare(table, handler, handler, "faultVariable");
                }
            }
            for (Node event : process.all("onEvent")) {
                declare(table, event, event, "variable");
                event.members("fromPart").forEach(part -> declare(table, event, part, "toVariable"));
            }
            for (Node loop : process.all("forEach")) {
                loop.children.stream()
                        .filter(Node::isActivity)
                        .forEach(body -> declare(table, body, loop, "counterName"));
            }
            process.all(Node.EXTENSION).forEach(flowN -> declare(table, flowN, flowN, "indexVariable"));
        } else if (kind.equals("partnerLink")) {
            process.all("partner").forEach(older -> declare(table, older.parent().parent, older, "name"));
        }
        return table;
    }

    private static void declare(
            Map<Node, Map<String, Node>> table, @Nullable Node owner, Node declaration, String attribute) {
        Optional<String> name = declaration.get(attribute);
        if (owner != null && name.isPresent()) {
            table.computeIfAbsent(owner, unused -> new HashMap<>()).putIfAbsent(name.get(), declaration);
        }
    }
}
