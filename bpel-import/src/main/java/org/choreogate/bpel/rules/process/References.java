package org.choreogate.bpel.rules.process;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Lazy;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.Namespaces;

/** Reports names that lead nowhere, each at its first use. */
final class References {
    static final String UNDECLARED = "undeclared-name";

    private final Inspection process;
    private final Lazy<Boolean> hasRemoteImport = new Lazy<>(this::hasRemoteImport);
    private final Set<String> reported = new HashSet<>();
    private final Set<String> eventVariables = new HashSet<>();
    private final Set<String> wsdlNamespaces = new HashSet<>();
    private final Set<String> schemaNamespaces = new HashSet<>(Set.of(Namespaces.XSD));

    References(Inspection process) {
        this.process = process;
        for (Node event : process.all("onEvent")) {
            event.get("variable").ifPresent(eventVariables::add);
            event.members("fromPart").forEach(part -> part.get("toVariable").ifPresent(eventVariables::add));
        }
        process.definitions
                .wsdls()
                .forEach(wsdl -> wsdlNamespaces.add(wsdl.document().targetNamespace()));
        process.definitions.schemas().forEach(schema -> schemaNamespaces.add(schema.targetNamespace()));
    }

    /** The definition in a WSDL document. Only WS-BPEL 2.0 has to import it. */
    <T> Optional<T> definition(Node use, String kind, QName name, BiFunction<Definitions, QName, Optional<T>> lookUp) {
        Optional<T> found = lookUp.apply(process.definitions, name);
        if (found.isEmpty()) {
            missing(use, kind, name, wsdlNamespaces);
        } else if (lookUp.apply(process.source.imported(), name).isEmpty()) {
            missing(use, kind, name, Set.of());
        }
        return found;
    }

    Optional<Wsdl.Property> property(Node use, QName name) {
        return definition(use, "property", name, Definitions::property);
    }

    void component(Node use, Space space, QName name) {
        if (!process.schemas.defines(space, name)) {
            missing(use, space == Space.TYPE ? "type" : "element", name, schemaNamespaces);
        }
    }

    /**
     * A definition may still exist where its whole namespace is not imported, and engines find it there. They do not
     * look up the schema types of variables at all.
     */
    private void missing(Node use, String kind, QName name, Set<String> present) {
        String namespace = name.getNamespaceURI();
        if (!process.isStandard() || !process.seesAll() || Vendors.supplies(process, name)) {
            return;
        }
        String undefined = "No imported document defines the " + kind + " " + name + ".";
        if (present.contains(namespace)) {
            if (reported.add(undefined)) {
                process.report(
                        "SA00010",
                        use,
                        undefined,
                        kind.equals("type") || kind.equals("element") || hasRemoteImport.get());
            }
        } else if (process.isComplete() && reported.add(namespace)) {
            process.report(
                    "SA00010", use, "The process uses the " + kind + " " + name + " without importing it.", true);
        }
    }

    /** Whether a local file stands in for a WSDL document that lives elsewhere, and so may lack something. */
    private boolean hasRemoteImport() {
        return Stream.concat(
                        Stream.of(process.root.xml),
                        process.definitions.wsdls().stream()
                                .map(wsdl -> wsdl.document().root()))
                .flatMap(root -> root.children("import").stream())
                .anyMatch(imported -> imported.token("location").contains(":"));
    }

    /** The declaration of a partner link, correlation set or message exchange. */
    Optional<Node> declaration(String rule, String kind, Node use, String name) {
        Optional<Node> found = process.scoping.find(kind, use, name);
        if (found.isEmpty() && isChecked(use)) {
            once(rule, use, "No <" + kind + "> named " + name + " is declared around " + owner(use) + ".");
        }
        return found;
    }

    /** The type of the variable that an attribute names. */
    Optional<DataType> variableIn(Node use, String attribute) {
        return use.get(attribute).flatMap(name -> variable(use, name));
    }

    Optional<DataType> variable(Node use, String name) {
        if (!eventVariables.contains(name)) {
            declaration(UNDECLARED, "variable", use, name);
        } else if (process.scoping.find("variable", use, name).isEmpty() && isChecked(use)) {
            once("SA00095", use, "The variable " + name + " belongs to an <onEvent>, and is used outside its scope.");
        }
        return process.scoping.typeOf(use, name);
    }

    /** The part of a message variable. */
    Optional<Wsdl.Part> part(Node use, DataType type, String part) {
        Optional<Wsdl.Message> message =
                type.kind() == DataType.Kind.MESSAGE ? process.definitions.message(type.name()) : Optional.empty();
        Optional<Wsdl.Part> found = message.flatMap(each -> each.part(part));
        if (message.isPresent() && found.isEmpty() && isChecked(use)) {
            once(UNDECLARED, use, "The message " + type.name().getLocalPart() + " has no part " + part + ".");
        }
        return found;
    }

    void once(String rule, Node use, String message) {
        if (reported.add(rule + message.replaceFirst(" around .*", ""))) {
            process.report(rule, use, message);
        }
    }

    /** An abstract process may omit declarations, and an extension may make some in ways of its own. */
    private boolean isChecked(Node use) {
        return process.isComplete()
                && use.enclosing(outer -> outer.is(Node.EXTENSION) && !outer.has("indexVariable"))
                        .isEmpty();
    }

    private static String owner(Node use) {
        return (use.isActivity() || use.has("operation")
                        ? use
                        : use.enclosing(Node::isActivity).orElse(use))
                .label();
    }
}
