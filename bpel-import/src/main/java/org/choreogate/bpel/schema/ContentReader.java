package org.choreogate.bpel.schema;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.SchemaIndex.Component;
import org.choreogate.bpel.schema.regular.Regular;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.xml.XmlElement;

/** Reads one content model, with its groups and substitution groups spelled out. */
final class ContentReader {
    static final int MAX_DEPTH = 250;
    private static final int MAX_PARTICLES = 100_000;

    /** A group that may repeat more often counts as unbounded. A single element is counted to any bound. */
    private static final int MAX_ROUNDS = 1000;

    private static final Set<String> PARTICLES = Set.of("element", "any", "group", "sequence", "choice", "all");

    private final Schemas schemas;
    private int particles;
    private boolean complete = true;

    ContentReader(Schemas schemas) {
        this.schemas = schemas;
    }

    /** The model of the particle inside a type or derivation, unless a group is missing. */
    Optional<Regular<Term>> read(XmlElement parent, SchemaDocument document) {
        List<Regular<Term>> items = items(parent, document, 0);
        return Optional.of(items.isEmpty() ? Regular.<Term>empty() : items.get(0))
                .filter(model -> complete);
    }

    ElementDeclaration globalElement(QName name) {
        return schemas.index()
                .find(Space.ELEMENT, name)
                .map(found -> element(name, found.element(), found.document()))
                .orElseGet(() -> ElementDeclaration.of(name, Type.UNKNOWN));
    }

    List<ElementDeclaration> substitutionGroup(QName head) {
        List<ElementDeclaration> group = new ArrayList<>(List.of(globalElement(head)));
        Set<QName> seen = new HashSet<>(Set.of(head));
        boolean open = !group.get(0).traits().blocked().contains("substitution");
        for (int index = 0; open && index < group.size(); index++) {
            for (Component member : schemas.index().substitutes(group.get(index).name())) {
                if (seen.add(member.name())) {
                    group.add(globalElement(member.name()));
                }
            }
        }
        group.removeIf(member -> member.traits().isAbstract());
        return group;
    }

    private List<Regular<Term>> items(XmlElement parent, SchemaDocument document, int depth) {
        List<Regular<Term>> items = new ArrayList<>();
        for (XmlElement child : parent.children()) {
            if (PARTICLES.contains(child.localName())) {
                if (++particles > MAX_PARTICLES || depth > MAX_DEPTH) {
                    throw new TooComplexException("the group at " + child.position() + " is circular or too large");
                }
                int min = occurrence(child, "minOccurs");
                int max = occurrence(child, "maxOccurs");
                if (max > 0) {
                    Regular<Term> body = particle(child, document, depth + 1);
                    boolean counted = max <= MAX_ROUNDS || body instanceof Regular.Leaf<Term>;
                    items.add(Regular.repeat(body, Math.min(min, max), counted ? max : Regular.UNBOUNDED));
                }
            }
        }
        return items;
    }

    private Regular<Term> particle(XmlElement particle, SchemaDocument document, int depth) {
        Optional<QName> reference = document.reference(particle, "ref");
        return switch (particle.localName()) {
            case "any" -> new Regular.Leaf<>(Wildcard.read(particle, document.namespace));
            case "sequence" -> grouped(items(particle, document, depth), Regular.Sequence::new);
            case "choice" -> grouped(items(particle, document, depth), Regular.Choice::new);
            case "all" -> new Regular.All<>(items(particle, document, depth));
            case "group" -> {
                Optional<Component> group =
                        reference.flatMap(name -> schemas.index().follow(Space.GROUP, particle, name));
                complete &= group.isPresent();
                yield grouped(
                        group.map(found -> items(found.element(), found.document(), depth))
                                .orElse(List.of()),
                        Regular.Sequence::new);
            }
            default -> {
                List<Regular<Term>> members = new ArrayList<>();
                reference
                        .map(this::substitutionGroup)
                        .orElseGet(() -> List.of(element(document.localName(particle), particle, document)))
                        .forEach(member -> members.add(new Regular.Leaf<>(member)));
                particles += members.size();
                yield grouped(members, Regular.Choice::new);
            }
        };
    }

    private static Regular<Term> grouped(
            List<Regular<Term>> items, Function<List<Regular<Term>>, Regular<Term>> group) {
        return items.size() == 1 ? items.get(0) : group.apply(items);
    }

    private ElementDeclaration element(QName name, XmlElement declaration, SchemaDocument document) {
        return document.elements.computeIfAbsent(declaration, unused -> {
            Optional<String> fixed = declaration.attribute("fixed");
            return new ElementDeclaration(
                    name,
                    () -> schemas.typeOf(declaration, document),
                    new ElementDeclaration.Traits(
                            SchemaDocument.isTrue(declaration, "nillable"),
                            SchemaDocument.isTrue(declaration, "abstract"),
                            fixed.isPresent()
                                    || declaration.attribute("default").isPresent(),
                            fixed,
                            document.blocked(declaration)));
        });
    }

    private static int occurrence(XmlElement particle, String attribute) {
        String written = particle.token(attribute);
        if (written.equals("unbounded")) {
            return Regular.UNBOUNDED;
        }
        try {
            // The cast turns numbers past the greatest into the unbounded one.
            return written.isEmpty() ? 1 : (int) Math.max(0, Double.parseDouble(written));
        } catch (NumberFormatException malformed) {
            return 1;
        }
    }
}
