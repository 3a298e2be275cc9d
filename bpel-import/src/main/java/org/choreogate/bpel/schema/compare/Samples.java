package org.choreogate.bpel.schema.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.ElementDeclaration;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.Term;
import org.choreogate.bpel.schema.Type;
import org.choreogate.bpel.schema.Wildcard;
import org.choreogate.bpel.schema.regular.Regular;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.Facet;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.bpel.schema.value.ValueSearch;

/** Small valid instances of the sender's elements. An element that has none cannot be sent. */
final class Samples {
    static final QName NIL = new QName(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil");

    private static final int MAX_DEPTH = 100;

    private final Schemas schemas;
    private final Budget budget;
    private final Map<ElementDeclaration, Sample> known = new HashMap<>();
    private final Set<ElementDeclaration> building = new HashSet<>();

    /** A type that an element may have, and the {@code xsi:type} that it then needs. */
    record Variant(Optional<QName> name, Type type) {}

    Samples(Schemas schemas, Budget budget) {
        this.schemas = schemas;
        this.budget = budget;
    }

    List<Variant> variants(ElementDeclaration element) {
        List<Variant> variants = new ArrayList<>();
        if (!element.type().isAbstract()) {
            variants.add(new Variant(Optional.empty(), element.type()));
        }
        schemas.subtypes(element).forEach((name, type) -> variants.add(new Variant(Optional.of(name), type)));
        return variants;
    }

    Optional<Sample> of(ElementDeclaration element) {
        budget.spend(1);
        if (known.containsKey(element) || !building.add(element)) {
            return Optional.ofNullable(known.get(element));
        }
        if (building.size() > MAX_DEPTH) {
            throw new TooComplexException("the smallest message is over " + MAX_DEPTH + " levels deep");
        }
        List<Variant> variants = variants(element);
        Optional<Sample> sample = variants.stream()
                .flatMap(variant -> of(element, variant).stream())
                .findFirst()
                .or(() -> variants.stream()
                        .flatMap(variant -> nil(element, variant).stream())
                        .findFirst());
        building.remove(element);
        sample.ifPresent(found -> known.put(element, found));
        return sample;
    }

    Optional<Sample> of(ElementDeclaration element, Variant variant) {
        Sample bare = bare(element, variant);
        if (variant.type.content() instanceof Type.Children children) {
            return shortest(children.model(), this::ofTerm).map(bare::withChildren);
        }
        return Optional.of(
                variant.type.content() instanceof Type.Value value
                        ? bare.withText(ValueSearch.example(valueOf(element, value)))
                        : bare);
    }

    private Optional<Sample> ofTerm(Term term) {
        return term instanceof Wildcard wildcard
                ? StandIns.elements(wildcard, schemas, List.of()).stream()
                        .flatMap(element -> of(element).stream())
                        .findFirst()
                : of((ElementDeclaration) term);
    }

    Optional<Sample> nil(ElementDeclaration element, Variant variant) {
        return canBeNil(element) ? Optional.of(bare(element, variant).withAttribute(NIL, "true")) : Optional.empty();
    }

    static boolean canBeNil(ElementDeclaration element) {
        return element.traits().nillable() && element.traits().fixed().isEmpty();
    }

    static SimpleType valueOf(ElementDeclaration element, Type.Value content) {
        return element.traits()
                .fixed()
                .map(fixed -> content.type().restricted(Facet.Kind.ENUMERATION, List.of(fixed)))
                .orElse(content.type());
    }

    /** Few children that satisfy a content model, if any do. */
    <L> Optional<List<Sample>> shortest(Regular<L> model, Function<L, Optional<Sample>> sample) {
        if (model instanceof Regular.Leaf<L> leaf) {
            return sample.apply(leaf.symbol()).map(List::of);
        }
        if (model instanceof Regular.Repeat<L> repeat) {
            return repeat.min() == 0
                    ? Optional.of(List.of())
                    : shortest(repeat.body(), sample).map(once -> repeated(once, repeat.min()));
        }
        if (model instanceof Regular.Choice<L>) {
            return model.items().stream()
                    .flatMap(item -> shortest(item, sample).stream())
                    .min(Comparator.comparingInt(Samples::weight));
        }
        List<Sample> all = new ArrayList<>();
        for (Regular<L> item : model.items()) {
            Optional<List<Sample>> some = shortest(item, sample);
            if (some.isEmpty()) {
                return some;
            }
            all.addAll(some.get());
        }
        return Optional.of(all);
    }

    private static int weight(List<Sample> samples) {
        return samples.stream().mapToInt(sample -> 1 + sample.children().size()).sum();
    }

    private List<Sample> repeated(List<Sample> once, int times) {
        if (once.size() == 1) {
            return List.of(once.get(0).repeated((int)
                    Math.min(Integer.MAX_VALUE, (long) times * once.get(0).times())));
        }
        budget.spend((long) times * Math.max(1, once.size()));
        return Collections.nCopies(times, once).stream().flatMap(List::stream).toList();
    }

    private static Sample bare(ElementDeclaration element, Variant variant) {
        Map<QName, String> attributes = new LinkedHashMap<>();
        variant.type.attributes().forEach((name, use) -> {
            if (use.required()) {
                attributes.put(name, ValueSearch.example(use.type()));
            }
        });
        return new Sample(element.name(), variant.name, attributes, "", List.of(), 1);
    }
}
