package org.choreogate.bpel.rules.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.source.ProcessSource;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.xml.XmlElement;

/** One process under the rules, and what they have found in it. */
final class Inspection {
    final ProcessSource source;
    final Definitions definitions;
    final Schemas schemas;
    final List<Node> nodes = new ArrayList<>();
    final Node root;
    final Scoping scoping = new Scoping(this);

    private final Map<String, List<Node>> byKind = new HashMap<>();
    private final Set<Diagnostic> found = new LinkedHashSet<>();

    Inspection(ProcessSource source) {
        this.source = source;
        this.definitions = source.definitions();
        this.schemas = Schemas.of(definitions);
        this.root = new Node(source.root(), null, nodes);
        for (Node node : nodes) {
            byKind.computeIfAbsent(node.kind, kind -> new ArrayList<>()).add(node);
        }
    }

    /** The nodes of these kinds, kind by kind. */
    List<Node> all(String... kinds) {
        List<Node> all = new ArrayList<>();
        for (String kind : kinds) {
            all.addAll(byKind.getOrDefault(kind, List.of()));
        }
        return all;
    }

    /** Whether the rules that older dialects lack apply. */
    boolean isStandard() {
        return source.dialect().isStandard();
    }

    /** Whether nothing may be left out. An abstract process need not be complete. */
    boolean isComplete() {
        return !source.isAbstract();
    }

    /** Whether every import was found, so that a definition that is not there does not exist. */
    boolean seesAll() {
        return definitions.unresolved().isEmpty();
    }

    void report(String rule, Node node, String message) {
        report(rule, node, message, false);
    }

    /** @param tolerated whether engines run this case, though not every case of the rule */
    void report(String rule, Node node, String message, boolean tolerated) {
        String process = source.name().getLocalPart();
        String within =
                node.enclosing(outer -> outer.has("name")).map(Node::label).orElse("");
        String subject = process + " " + within + " " + message;
        found.add(new Diagnostic(rule, message, node.xml.position(), subject, List.of(process), tolerated));
    }

    /** Reports a fault of an imported document. It is the same diagnostic for every process that imports it. */
    void report(String rule, XmlElement definition, String message) {
        found.add(new Diagnostic(rule, message, definition.position(), message, List.of()));
    }

    /** Reports each node that has the key of an earlier one. */
    <K> void distinct(String rule, List<Node> members, Function<Node, Optional<K>> key, Function<K, String> message) {
        Set<K> seen = new HashSet<>();
        for (Node member : members) {
            key.apply(member)
                    .filter(each -> !seen.add(each))
                    .ifPresent(each -> report(rule, member, message.apply(each)));
        }
    }

    List<Diagnostic> diagnostics() {
        return List.copyOf(found);
    }

    /** Whether the definition of a variable's type is at hand. */
    boolean defines(DataType type) {
        return switch (type.kind()) {
            case MESSAGE -> definitions.message(type.name()).isPresent();
            case ELEMENT -> schemas.defines(Space.ELEMENT, type.name());
            case TYPE -> schemas.defines(Space.TYPE, type.name());
        };
    }
}
