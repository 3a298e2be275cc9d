package org.choreogate.bpel.rules.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Names;
import org.choreogate.bpel.xml.XmlElement;
import org.jspecify.annotations.Nullable;

/** An element of a process that knows its parent. Documentation and the content of literals have no nodes. */
final class Node {
    /** The kind of every element from another namespace than the process's. */
    static final String EXTENSION = "extension element";

    private static final Set<String> ACTIVITIES = Set.of(
            "assign",
            "compensate",
            "compensateScope",
            "empty",
            "exit",
            "extensionActivity",
            "flow",
            "forEach",
            "if",
            "invoke",
            "opaqueActivity",
            "pick",
            "receive",
            "repeatUntil",
            "reply",
            "rethrow",
            "scope",
            "sequence",
            "switch",
            "terminate",
            "throw",
            "validate",
            "wait",
            "while");

    final XmlElement xml;
    final String kind;
    final @Nullable Node parent;
    final List<Node> children = new ArrayList<>();

    /** The place in document order. The nodes inside this one follow it up to {@link #last}. */
    final int index;

    private final int last;

    /** @param all the nodes so far, to which this one and those inside it are added */
    Node(XmlElement xml, @Nullable Node parent, List<Node> all) {
        this.xml = xml;
        this.parent = parent;
        this.index = all.size();
        this.kind = parent == null || xml.namespace().equals(all.get(0).xml.namespace()) ? xml.localName() : EXTENSION;
        all.add(this);
        if (!is("literal") && !is("from")) {
            for (XmlElement child : xml.children()) {
                if (!child.localName().equals("documentation")) {
                    children.add(new Node(child, this, all));
                }
            }
        }
        this.last = all.size() - 1;
    }

    boolean is(String... kinds) {
        for (String each : kinds) {
            if (kind.equals(each)) {
                return true;
            }
        }
        return false;
    }

    boolean isActivity() {
        return ACTIVITIES.contains(kind);
    }

    /** Whether it is a fault, compensation or termination handler. */
    boolean isHandler() {
        return is("catch", "catchAll", "compensationHandler", "terminationHandler");
    }

    /** Whether it is a scope, or an invoke that stands for one because it has handlers. */
    boolean actsAsScope() {
        return is("process", "scope") || (is("invoke") && children.stream().anyMatch(Node::isHandler));
    }

    /** Whether the other node is this one or lies inside it. */
    boolean contains(Node other) {
        return index <= other.index && other.index <= last;
    }

    Node parent() {
        return Objects.requireNonNull(parent);
    }

    /** The nearest node around this one that passes a test. */
    Optional<Node> enclosing(Predicate<Node> test) {
        Node node = parent;
        while (node != null && !test.test(node)) {
            node = node.parent;
        }
        return Optional.ofNullable(node);
    }

    List<Node> children(String wanted) {
        List<Node> found = new ArrayList<>();
        for (Node child : children) {
            if (child.kind.equals(wanted)) {
                found.add(child);
            }
        }
        return found;
    }

    /** The members of a list such as {@code <sources>}. Older dialects have some without the list around them. */
    List<Node> members(String member) {
        List<Node> found = children(member);
        for (Node list : children(member + "s")) {
            found.addAll(list.children(member));
        }
        return found;
    }

    boolean has(String attribute) {
        return !Names.token(xml, attribute).isEmpty();
    }

    /** An attribute, unless it is missing or opaque. */
    Optional<String> get(String attribute) {
        return Names.of(xml, attribute);
    }

    Optional<QName> reference(String attribute) {
        return get(attribute).map(xml::qualify);
    }

    boolean isYes(String attribute) {
        return Names.flag(xml, attribute, false);
    }

    /** How a message names it, as in {@code <invoke> bill}. */
    String label() {
        return "<" + xml.localName() + ">"
                + get("name").or(() -> get("operation")).map(name -> " " + name).orElse("");
    }
}
