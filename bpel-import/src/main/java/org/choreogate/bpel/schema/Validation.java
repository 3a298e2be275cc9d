package org.choreogate.bpel.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.regular.Cursor;
import org.choreogate.bpel.xml.XmlElement;

/**
 * Validates the elements of a document that are in its root's namespace, and their unqualified attributes. Vendors
 * put their extensions wherever they like, so an element of another namespace may stand anywhere, for one that is
 * required or for none.
 */
public final class Validation {
    private static final int MOST_SUGGESTIONS = 8;

    private final List<Violation> violations = new ArrayList<>();

    /** @param attribute the attribute at fault, or empty */
    public record Violation(XmlElement element, String attribute, String message) {}

    private Validation() {}

    public static List<Violation> of(XmlElement root, Schemas schemas) {
        Validation validation = new Validation();
        validation.check(root, schemas.element(root.name()).type());
        return validation.violations;
    }

    private void check(XmlElement element, Type type) {
        if (type.content() instanceof Type.Children children) {
            checkAttributes(element, type);
            if (!children.mixed() && !element.text().isBlank()) {
                report(element, "", "may hold no text");
            }
            checkChildren(element, Cursor.atStartOf(children.model()));
        }
    }

    private void checkAttributes(XmlElement element, Type type) {
        for (Map.Entry<QName, String> attribute : element.attributes().entrySet()) {
            QName name = attribute.getKey();
            Type.Attribute use = type.attributes().get(name);
            if (use != null && !use.type().accepts(attribute.getValue())) {
                String choices = use.type()
                        .enumeration()
                        .map(values -> "; it takes " + String.join(", ", values))
                        .orElse("");
                report(
                        element,
                        name.getLocalPart(),
                        "may not have " + name.getLocalPart() + "=\"" + attribute.getValue() + "\"" + choices);
            } else if (use == null
                    && name.getNamespaceURI().isEmpty()
                    && type.anyAttribute().filter(any -> any.matches(name)).isEmpty()) {
                report(
                        element,
                        name.getLocalPart(),
                        "has no attribute " + name.getLocalPart() + " in this version of BPEL");
            }
        }
        for (Map.Entry<QName, Type.Attribute> use : type.attributes().entrySet()) {
            if (use.getValue().required() && !element.attributes().containsKey(use.getKey())) {
                report(
                        element,
                        use.getKey().getLocalPart(),
                        "needs the attribute " + use.getKey().getLocalPart());
            }
        }
    }

    private void checkChildren(XmlElement parent, Cursor<Term> start) {
        Cursor<Term> cursor = start;
        boolean misplaced = false;
        for (XmlElement child : parent.children()) {
            if (!child.namespace().equals(parent.namespace())) {
                cursor = cursor.or(cursor.after(term -> true));
                continue;
            }
            List<Term> matching = new ArrayList<>(1);
            Cursor<Term> next = cursor.after(term -> term.matches(child.name()) && matching.add(term));
            if (next.isStuck()) {
                if (!misplaced) {
                    report(
                            child,
                            "",
                            "is out of order, or out of place, in <" + parent.localName() + ">" + expected(cursor));
                }
                misplaced = true;
                start.remainder().leaves().stream()
                        .filter(term -> term.matches(child.name()))
                        .forEach(matching::add);
            } else {
                cursor = next;
            }
            if (!matching.isEmpty() && matching.get(0) instanceof ElementDeclaration declaration) {
                check(child, declaration.type());
            }
        }
        if (!misplaced && !cursor.canEnd()) {
            report(parent, "", "is incomplete" + expected(cursor));
        }
    }

    private static String expected(Cursor<Term> cursor) {
        List<String> names = cursor.moves().keySet().stream()
                .filter(ElementDeclaration.class::isInstance)
                .map(term -> "<" + ((ElementDeclaration) term).name().getLocalPart() + ">")
                .distinct()
                .toList();
        return names.isEmpty() || names.size() > MOST_SUGGESTIONS ? "" : "; next may come " + String.join(", ", names);
    }

    private void report(XmlElement element, String attribute, String predicate) {
        violations.add(new Violation(element, attribute, "<" + element.localName() + "> " + predicate + "."));
    }
}
