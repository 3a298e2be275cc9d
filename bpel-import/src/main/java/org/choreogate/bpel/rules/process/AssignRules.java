package org.choreogate.bpel.rules.process;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Types;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.xml.XmlElement;

/** The two ends of a copy are well formed, and fit each other. */
final class AssignRules {
    private static final String TEXT = "an expression";

    /** The attributes and children that each variant of {@code from} and {@code to} must have, and those it may. */
    private record Variant(Set<String> required, Set<String> optional) {
        boolean fits(Set<String> written) {
            return written.containsAll(required)
                    && written.stream().allMatch(each -> required.contains(each) || optional.contains(each));
        }
    }

    private static final List<Variant> COMMON = List.of(
            new Variant(Set.of(), Set.of()),
            new Variant(Set.of("variable"), Set.of("part", "<query>")),
            new Variant(Set.of("variable", "property"), Set.of()),
            new Variant(Set.of(TEXT), Set.of("expressionLanguage")));
    private static final List<Variant> FROM = List.of(
            new Variant(Set.of("partnerLink", "endpointReference"), Set.of()),
            new Variant(Set.of("<literal>"), Set.of()));
    private static final List<Variant> TO = List.of(new Variant(Set.of("partnerLink"), Set.of()));

    private final Inspection process;
    private final References references;
    private final Properties properties;

    AssignRules(Inspection process, References references, Properties properties) {
        this.process = process;
        this.references = references;
        this.properties = properties;
    }

    void check() {
        Set<Node> malformed = new HashSet<>();
        for (Node end : process.all("from", "to")) {
            if (!end.parent().is("copy", "variable")) {
                continue;
            }
            if (isVariant(end)) {
                checkNames(end);
            } else {
                malformed.add(end.parent());
            }
        }
        for (Node copy : process.all("copy")) {
            List<Node> from = copy.children("from");
            List<Node> to = copy.children("to");
            if (process.isStandard() && !malformed.contains(copy) && from.size() == 1 && to.size() == 1) {
                checkCopy(copy, from.get(0), to.get(0));
            }
        }
    }

    private boolean isVariant(Node end) {
        if (!process.isStandard() || !process.isComplete()) {
            return true;
        }
        Set<String> written = new LinkedHashSet<>();
        for (QName attribute : end.xml.attributes().keySet()) {
            if (attribute.getNamespaceURI().isEmpty() && !Vendors.allows(end.xml, attribute.getLocalPart())) {
                written.add(attribute.getLocalPart());
            }
        }
        for (XmlElement child : end.xml.children()) {
            if (child.namespace().equals(end.xml.namespace())
                    && !child.localName().equals("documentation")) {
                written.add("<" + child.localName() + ">");
            }
        }
        if (!end.xml.text().isBlank()) {
            written.add(TEXT);
        }
        boolean fits = COMMON.stream().anyMatch(variant -> variant.fits(written))
                || (end.is("from") ? FROM : TO).stream().anyMatch(variant -> variant.fits(written));
        if (!fits) {
            process.report(
                    "SA00032", end, "No form of <" + end.kind + "> has just " + String.join(" and ", written) + ".");
        }
        return fits;
    }

    private void checkNames(Node end) {
        Optional<DataType> type = references.variableIn(end, "variable");
        Optional<String> part = end.get("part");
        if (type.isPresent() && part.isPresent()) {
            if (type.get().kind() == DataType.Kind.MESSAGE) {
                references.part(end, type.get(), part.get());
            } else {
                process.report(
                        "SA00034",
                        end,
                        "The variable " + end.xml.token("variable") + " is no message, so it has no parts.");
            }
        }
        end.reference("property").ifPresent(property -> properties.use(end, property, type));
        String role = end.is("to") ? "partnerRole" : end.xml.token("endpointReference");
        end.get("partnerLink")
                .flatMap(name -> references.declaration("SA00010", "partnerLink", end, name))
                .filter(link -> role.endsWith("Role") && !link.has(role) && process.isComplete())
                .ifPresent(link -> process.report(
                        end.is("to") ? "SA00037" : role.equals("myRole") ? "SA00035" : "SA00036",
                        end,
                        link.label() + " has no " + role + " to copy " + end.kind + "."));
        for (XmlElement literal : end.xml.children("literal")) {
            if (literal.children().size() + (literal.text().isBlank() ? 0 : 1) > 1 && process.isStandard()) {
                process.report("SA00038", end, "A <literal> may hold one element or text, and this one holds more.");
            }
        }
    }

    private void checkCopy(Node copy, Node from, Node to) {
        Optional<DataType> source = selected(from);
        Optional<DataType> target = selected(to);
        if (isMismatch(source, target, to) || isMismatch(target, source, from)) {
            CertainFaults.report(
                    process,
                    copy,
                    "mismatchedAssignmentFailure",
                    "SA00043",
                    "A whole message is copied to or from something of another type");
        } else if (copy.isYes("keepSrcElementName")) {
            if (isNoElement(from, source) || isNoElement(to, target)) {
                process.report("SA00042", copy, "keepSrcElementName is set, but an end of the copy is no element.");
            } else if (isKind(source, DataType.Kind.ELEMENT)
                    && isKind(target, DataType.Kind.ELEMENT)
                    && !mayStandFor(
                            source.orElseThrow().name(), target.orElseThrow().name())) {
                CertainFaults.report(
                        process,
                        copy,
                        "mismatchedAssignmentFailure",
                        "SA00094",
                        "The element " + source.get().name().getLocalPart() + " keeps its name, but cannot stand for "
                                + target.get().name().getLocalPart());
            }
        }
    }

    private boolean mayStandFor(QName member, QName head) {
        return member.equals(head)
                || !process.schemas.defines(Space.ELEMENT, member)
                || !process.schemas.defines(Space.ELEMENT, head)
                || process.schemas.substitutionGroup(head).stream().anyMatch(each -> each.matches(member));
    }

    private static boolean isMismatch(Optional<DataType> one, Optional<DataType> other, Node otherEnd) {
        return isKind(one, DataType.Kind.MESSAGE)
                && (other.isPresent()
                        ? !other.equals(one)
                        : otherEnd.has("part") || otherEnd.has("property") || otherEnd.has("partnerLink"));
    }

    private static boolean isNoElement(Node end, Optional<DataType> type) {
        return isKind(type, DataType.Kind.MESSAGE)
                || end.xml
                        .child("literal")
                        .filter(literal -> literal.children().isEmpty())
                        .isPresent();
    }

    private static boolean isKind(Optional<DataType> type, DataType.Kind kind) {
        return type.isPresent() && type.get().kind() == kind;
    }

    /** The type of the whole variable or part that one end of a copy selects. */
    private Optional<DataType> selected(Node end) {
        if (end.xml.attributes().size() > (end.has("part") ? 2 : 1)
                || !end.xml.children().isEmpty()) {
            return Optional.empty();
        }
        Optional<DataType> type = end.get("variable").flatMap(name -> process.scoping.typeOf(end, name));
        return end.has("part")
                ? type.flatMap(message -> process.definitions.message(message.name()))
                        .flatMap(message -> message.part(end.xml.token("part")))
                        .flatMap(part -> Types.plain(part.element(), part.type()))
                : type;
    }
}
