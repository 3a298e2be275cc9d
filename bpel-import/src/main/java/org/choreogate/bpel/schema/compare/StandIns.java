package org.choreogate.bpel.schema.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.ElementDeclaration;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.schema.Term;
import org.choreogate.bpel.schema.Type;
import org.choreogate.bpel.schema.Wildcard;

/** The few names that stand for all that a sender's wildcard allows, as far as a receiver can tell them apart. */
final class StandIns {
    private static final String OTHER_NAMESPACE = "urn:example:other";
    private static final String OTHER_NAME = "other";

    private StandIns() {}

    /**
     * @param named the names that the receiver declares
     * @param wildcards the receiver's wildcards
     */
    static List<QName> names(
            Wildcard sent, Schemas schemas, Space space, Collection<QName> named, List<Wildcard> wildcards) {
        Set<String> namespaces = new LinkedHashSet<>(List.of(OTHER_NAMESPACE, ""));
        Stream.concat(Stream.of(sent), wildcards.stream()).forEach(each -> namespaces.addAll(each.namespaces()));
        List<QName> names = new ArrayList<>();
        if (sent.processing() == Wildcard.Processing.STRICT) {
            // A strict wildcard holds declared elements. They may come from schemas that are not at hand.
            schemas.names(space).stream().filter(sent::matches).forEach(names::add);
        }
        if (names.isEmpty()) {
            namespaces.forEach(namespace -> names.add(new QName(namespace, OTHER_NAME)));
            if (sent.processing() != Wildcard.Processing.STRICT) {
                names.addAll(named);
            }
        }
        return names.stream().filter(sent::matches).toList();
    }

    static List<ElementDeclaration> elements(Wildcard sent, Schemas schemas, List<Term> expected) {
        List<QName> named = new ArrayList<>();
        List<Wildcard> wildcards = new ArrayList<>();
        for (Term term : expected) {
            if (term instanceof ElementDeclaration element) {
                named.add(element.name());
            } else {
                wildcards.add((Wildcard) term);
            }
        }
        return names(sent, schemas, Space.ELEMENT, named, wildcards).stream()
                .map(name -> sent.processing() != Wildcard.Processing.SKIP && schemas.defines(Space.ELEMENT, name)
                        ? schemas.element(name)
                        : ElementDeclaration.of(name, Type.ANY))
                .filter(element -> !element.traits().isAbstract())
                .toList();
    }
}
