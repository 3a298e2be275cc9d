package org.choreogate.gate.simulation.soap;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.conformance.model.Signature;
import org.jspecify.annotations.Nullable;

/**
 * An element or attribute of an envelope, whose text can still be changed. A step of a path is a name, perhaps after a
 * namespace in braces, or a star. That of an attribute starts with {@code @}.
 */
final class Node {
    final QName name;
    final List<Node> attributes = new ArrayList<>();
    final List<Node> children = new ArrayList<>();

    /** The {@code xsi:type}. */
    @Nullable
    QName subtype;

    /** What its text may be, or null if it has none. */
    @Nullable
    SimpleType type;

    String text = "";

    /** Whether its text is a correlation value or steers control, and so must stay. */
    boolean isPinned;

    Node(QName name, Node... inside) {
        this.name = name;
        children.addAll(List.of(inside));
    }

    static Node leaf(QName name, SimpleType type, String text) {
        Node node = new Node(name);
        node.type = type;
        node.text = text;
        return node;
    }

    /** A node whose text is not the test's to choose. */
    static Node constant(QName name, String text) {
        Node node = new Node(name);
        node.text = text;
        return node;
    }

    static String localName(String step) {
        return step.substring(Math.max(step.lastIndexOf('}'), step.startsWith("@") ? 0 : -1) + 1);
    }

    static boolean matches(String step, String localName) {
        return step.endsWith(Signature.ANY) || localName(step).equals(localName);
    }

    /** The first node at a path below this one that has a text, or else that node's only such descendant. */
    Optional<Node> leafAt(List<String> path) {
        if (path.isEmpty()) {
            return type != null
                    ? Optional.of(this)
                    : children.size() == 1 ? children.get(0).leafAt(path) : Optional.empty();
        }
        String step = path.get(0);
        return (step.startsWith("@") ? attributes : children)
                .stream()
                        .filter(node -> matches(step, node.name.getLocalPart()))
                        .flatMap(node -> node.leafAt(path.subList(1, path.size())).stream())
                        .findFirst();
    }

    /** This node and all below it, in document order. */
    List<Node> all() {
        List<Node> all = new ArrayList<>(List.of(this));
        all.addAll(attributes);
        children.forEach(child -> all.addAll(child.all()));
        return all;
    }

    boolean accepts(String value) {
        return type != null && type.accepts(value);
    }
}
