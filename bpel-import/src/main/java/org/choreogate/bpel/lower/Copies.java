package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.lower.Expressions.Written;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** Reads what assigns and data-only extensions write. */
final class Copies {
    /** Oracle's operations that change a node's siblings or its name, and so its parent. */
    private static final Set<String> BESIDE = Set.of("insertBefore", "insertAfter", "remove", "rename");

    private static final Set<String> INSIDE = Set.of("append", "copyList");

    private final Lowering lowering;

    Copies(Lowering lowering) {
        this.lowering = lowering;
    }

    List<Copy> of(XmlElement assign, Context context) {
        List<Copy> copies = new ArrayList<>();
        for (XmlElement child : assign.children()) {
            if (child.is(lowering.namespace(), "copy")) {
                copies.addAll(copy(child, context));
            } else if (child.is(lowering.namespace(), "extensionAssignOperation")) {
                for (XmlElement operation : child.children()) {
                    if (!operation.localName().equals("documentation")) {
                        copies.addAll(extension(operation, context));
                    }
                }
            } else if (isOracles(child)) {
                copies.addAll(oracles(child, context));
            }
        }
        return List.copyOf(copies);
    }

    Copy.Source source(XmlElement from, Context context) {
        Optional<String> partnerLink = Names.of(from, "partnerLink");
        if (partnerLink.isPresent()) {
            boolean mine = from.token("endpointReference").equals("myRole")
                    || from.token("serviceReference").equals("myRole");
            return mine ? new Copy.Unknown() : new Copy.PartnerEndpoint(partnerLink.get());
        }
        Optional<Place> place = variableForm(from, context);
        if (place.isPresent()) {
            DataPath path = place.get().path();
            String text = "$" + path.variable()
                    + path.steps().stream().map(step -> "/" + step).collect(Collectors.joining());
            return place.get().exact()
                    ? new Copy.Computed(new Expression(text, new Term.Read(path), from.position()))
                    : new Copy.Unknown();
        }
        Optional<Written> expression = Written.in(from, "expression");
        if (from.attributes().keySet().stream()
                .anyMatch(name -> Set.of("opaque", "variable", "nmProperty").contains(name.getLocalPart()))) {
            return new Copy.Unknown();
        }
        if (from.child("literal").isPresent()) {
            return literal(from.child("literal").get());
        }
        if (expression.isEmpty()
                && (lowering.source.dialect().isBpel4ws() || from.text().isBlank())) {
            return literal(from);
        }
        return new Copy.Computed(lowering.expressions.read(expression.orElse(Written.of(from)), context));
    }

    /** Forgets every variable in scope. */
    static List<Copy> forgetAll(Context context) {
        return forget(context.visibleVariables(), context);
    }

    /** Forgets those of the words that name a variable. */
    static List<Copy> forget(Collection<String> words, Context context) {
        return words.stream()
                .distinct()
                .flatMap(word -> context.variable(word).stream())
                .map(variable -> Place.of(variable.name()).forgotten())
                .toList();
    }

    private List<Copy> copy(XmlElement copy, Context context) {
        Optional<XmlElement> to = copy.child("to");
        if (to.isEmpty()) {
            return List.of();
        }
        Copy.Source source =
                copy.child("from").map(from -> source(from, context)).orElse(new Copy.Unknown());
        Optional<String> partnerLink = Names.of(to.get(), "partnerLink");
        if (partnerLink.isPresent()) {
            return List.of(new Copy(source, new Copy.Endpoint(partnerLink.get())));
        }
        // Such a copy may be skipped, and OpenESB's normalized-message properties are no part of the variable.
        boolean certain = Stream.of(copy, to.get())
                .flatMap(element -> element.attributes().entrySet().stream())
                .noneMatch(attribute -> attribute.getKey().getLocalPart().equals("nmProperty")
                        || (attribute.getKey().getLocalPart().startsWith("ignore")
                                && Names.isYes(attribute.getValue())));
        return target(to.get(), context)
                .map(place -> List.of(certain && place.exact() ? new Copy(source, place.target()) : place.forgotten()))
                .orElseGet(() -> forget(Extensions.words(to.get()), context));
    }

    private List<Copy> extension(XmlElement operation, Context context) {
        if (isOracles(operation)) {
            return oracles(operation, context);
        }
        // OpenESB's scripts list what they write.
        return operation.attribute("outputVars").isPresent()
                ? forget(Extensions.words(operation), context)
                : forgetAll(context);
    }

    private static boolean isOracles(XmlElement operation) {
        return operation.namespace().equals(Namespaces.ORACLE)
                && (BESIDE.contains(operation.localName()) || INSIDE.contains(operation.localName()));
    }

    private List<Copy> oracles(XmlElement operation, Context context) {
        return operation.children().stream()
                .filter(child ->
                        child.localName().equals("to") || child.localName().equals("target"))
                .findFirst()
                .flatMap(to -> target(to, context))
                .map(place ->
                        List.of((BESIDE.contains(operation.localName()) ? place.withinParent() : place).forgotten()))
                .orElseGet(() -> forget(Extensions.words(operation), context));
    }

    private Optional<Place> target(XmlElement to, Context context) {
        return variableForm(to, context)
                .or(() ->
                        lowering.expressions.place(Written.in(to, "expression").orElse(Written.of(to)), context));
    }

    private Optional<Place> variableForm(XmlElement spec, Context context) {
        return Names.of(spec, "variable").map(variable -> {
            Places places = lowering.expressions.places(spec, context);
            if (spec.attribute("header").isPresent()) {
                return places.part(variable, Optional.of("header " + spec.token("header")))
                        .within();
            }
            String query = Written.in(spec, "query").map(Written::text).orElse(spec.text());
            return Names.of(spec, "property")
                    .map(property -> places.property(variable, property))
                    .orElseGet(() -> places.query(variable, Names.of(spec, "part"), query));
        });
    }

    private Copy.Source literal(XmlElement holder) {
        List<XmlElement> content = holder.children().stream()
                .filter(child -> !child.is(lowering.namespace(), "documentation"))
                .toList();
        Map<List<String>, String> leaves = new LinkedHashMap<>();
        if (content.isEmpty()) {
            leaves.put(List.of(), holder.text());
        } else if (content.size() == 1) {
            addLeaves(content.get(0), Place.of(""), leaves);
        }
        return new Copy.Literal(Collections.unmodifiableMap(leaves));
    }

    private static void addLeaves(XmlElement element, Place place, Map<List<String>, String> leaves) {
        element.attributes()
                .forEach((name, value) ->
                        leaves.put(place.child("@" + name.getLocalPart()).path().steps(), value));
        if (element.children().isEmpty()) {
            leaves.put(place.path().steps(), element.text());
        }
        Map<String, Integer> occurrences = new HashMap<>();
        element.children().forEach(child -> occurrences.merge(child.localName(), 1, Integer::sum));
        for (XmlElement child : element.children()) {
            if (occurrences.getOrDefault(child.localName(), 0) == 1) {
                addLeaves(child, place.child(child.localName()), leaves);
            }
        }
    }
}
