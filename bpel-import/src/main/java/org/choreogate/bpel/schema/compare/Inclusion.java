package org.choreogate.bpel.schema.compare;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.ElementDeclaration;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.Space;
import org.choreogate.bpel.schema.Term;
import org.choreogate.bpel.schema.Type;
import org.choreogate.bpel.schema.Wildcard;
import org.choreogate.bpel.schema.regular.Regular;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.BuiltInTypes;
import org.choreogate.bpel.schema.value.Facet;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.bpel.schema.value.ValueSearch;
import org.jspecify.annotations.Nullable;

/**
 * Compares two copies of a message, level by level, so that the difference found is a shallow one. Each pair of
 * declarations is compared once, which ends recursion. A type that is unknown on either side differs from nothing.
 */
public final class Inclusion {
    private static final SimpleType NO_TEXT =
            BuiltInTypes.named("token").orElseThrow().restricted(Facet.Kind.ENUMERATION, List.of(""));

    private final Schemas sender;
    private final Schemas receiver;
    private final Samples samples;
    private final ContentComparison contents;
    private final Set<List<Object>> compared = new HashSet<>();
    private final Deque<Place> open = new ArrayDeque<>();

    /** @param wrap makes a sample of the parent that holds a sample of this element */
    private record Place(
            ElementDeclaration sent, ElementDeclaration expected, @Nullable Place parent, UnaryOperator<Sample> wrap) {}

    /** @param step where the fault is, below the element; empty for the element itself */
    private record Fault(Sample sample, String step, String reason) {}

    private Inclusion(Schemas sender, Schemas receiver) {
        Budget budget = new Budget();
        this.sender = sender;
        this.receiver = receiver;
        this.samples = new Samples(sender, budget);
        this.contents = new ContentComparison(samples, sender, receiver, budget);
    }

    /**
     * A message of the sender's parts that the receiver's parts reject. The order of parts does not count.
     *
     * @throws TooComplexException if the question cannot be decided within the limits
     */
    public static Optional<Difference> difference(
            List<ElementDeclaration> sentParts,
            Schemas sender,
            List<ElementDeclaration> expectedParts,
            Schemas receiver) {
        Inclusion inclusion = new Inclusion(sender, receiver);
        inclusion.open.add(new Place(
                message(new Regular.Sequence<>(leaves(sentParts))),
                message(new Regular.All<>(leaves(expectedParts))),
                null,
                sample -> sample));
        while (!inclusion.open.isEmpty()) {
            Place place = inclusion.open.remove();
            Optional<Fault> fault = inclusion.element(place);
            if (fault.isPresent()) {
                return Optional.of(describe(place, fault.get()));
            }
        }
        return Optional.empty();
    }

    private static List<Regular<Term>> leaves(List<ElementDeclaration> parts) {
        return parts.stream().<Regular<Term>>map(Regular.Leaf::new).toList();
    }

    private static ElementDeclaration message(Regular<Term> parts) {
        return ElementDeclaration.of(new QName("message"), Type.of(new Type.Children(parts, false)));
    }

    private static Difference describe(Place at, Fault fault) {
        Deque<String> steps = new ArrayDeque<>(fault.step.isEmpty() ? List.of() : List.of(fault.step));
        Sample sample = fault.sample;
        for (Place place = at; place.parent != null; place = place.parent) {
            steps.addFirst(place.sent.name().getLocalPart());
            sample = place.wrap.apply(sample);
        }
        return new Difference(
                "/" + String.join("/", steps),
                fault.reason,
                SampleWriter.write(sample.children()),
                List.of(at.expected.type(), fault.step, fault.reason));
    }

    private Optional<Fault> element(Place place) {
        Type declared = place.expected.type();
        if (declared.content() instanceof Type.Unknown || place.sent.type().content() instanceof Type.Unknown) {
            return Optional.empty();
        }
        Map<QName, Type> subtypes = receiver.subtypes(place.expected);
        for (Samples.Variant variant : samples.variants(place.sent)) {
            Optional<Sample> nil = samples.nil(place.sent, variant);
            Optional<Sample> sample = samples.of(place.sent, variant).or(() -> nil);
            if (sample.isEmpty()) {
                continue;
            }
            boolean asDeclared =
                    variant.name().isEmpty() || variant.name().equals(declared.name()) || declared.equals(Type.ANY);
            Type expected = asDeclared ? declared : subtypes.get(variant.name().get());
            if (expected == null) {
                String type = variant.name().get().getLocalPart();
                return Optional.of(new Fault(sample.get(), "", "may not have the type " + type));
            }
            if (expected.isAbstract() || place.expected.traits().isAbstract()) {
                return Optional.of(new Fault(sample.get(), "", "is abstract"));
            }
            if (nil.isPresent() && !Samples.canBeNil(place.expected)) {
                return Optional.of(new Fault(nil.get(), "", "may not be nil"));
            }
            Optional<Fault> fault = types(place, variant.type(), expected, sample.get());
            if (fault.isPresent()) {
                return fault;
            }
        }
        return Optional.empty();
    }

    private Optional<Fault> types(Place place, Type sent, Type expected, Sample sample) {
        if (expected.equals(Type.ANY)
                || sent.content() instanceof Type.Unknown
                || expected.content() instanceof Type.Unknown) {
            return Optional.empty();
        }
        Optional<Fault> fault = attributes(sent, expected, sample);
        if (fault.isPresent() || sample.attributes().containsKey(Samples.NIL)) {
            return fault;
        }
        return children(place, sent, expected, sample).or(() -> text(place, sent, expected, sample));
    }

    private Optional<Fault> attributes(Type sent, Type expected, Sample sample) {
        for (Map.Entry<QName, Type.Attribute> use : expected.attributes().entrySet()) {
            if (use.getValue().required() && !sample.attributes().containsKey(use.getKey())) {
                return Optional.of(new Fault(sample, "@" + use.getKey().getLocalPart(), "is required"));
            }
        }
        Map<QName, SimpleType> sendable = new LinkedHashMap<>();
        sent.attributes().forEach((name, use) -> sendable.put(name, use.type()));
        sent.anyAttribute().ifPresent(any -> StandIns.names(
                        any,
                        sender,
                        Space.ATTRIBUTE,
                        expected.attributes().keySet(),
                        expected.anyAttribute().stream().toList())
                .forEach(name -> sendable.putIfAbsent(name, global(any, sender, name))));
        for (Map.Entry<QName, SimpleType> attribute : sendable.entrySet()) {
            QName name = attribute.getKey();
            String step = "@" + name.getLocalPart();
            Optional<SimpleType> allowed = allowed(sent, expected, name);
            if (allowed.isEmpty()) {
                String value = ValueSearch.example(attribute.getValue());
                return Optional.of(new Fault(sample.withAttribute(name, value), step, "is not allowed"));
            }
            Optional<String> value = ValueSearch.onlyIn(attribute.getValue(), allowed.get());
            if (value.isPresent()) {
                return Optional.of(new Fault(sample.withAttribute(name, value.get()), step, mayNotBe(value.get())));
            }
        }
        return Optional.empty();
    }

    /** What the receiver checks an attribute against. Between two wildcards only the namespace counts. */
    private Optional<SimpleType> allowed(Type sent, Type expected, QName name) {
        Type.Attribute use = expected.attributes().get(name);
        if (use != null) {
            return Optional.of(use.type());
        }
        boolean declared = sent.attributes().containsKey(name);
        boolean checked = !declared && sent.anyAttribute().orElseThrow().processing() == Wildcard.Processing.STRICT;
        return expected.anyAttribute()
                .filter(any -> any.matches(name))
                .filter(any -> any.processing() != Wildcard.Processing.STRICT
                        || checked
                        || receiver.defines(Space.ATTRIBUTE, name))
                .map(any -> declared ? global(any, receiver, name) : SimpleType.ANY);
    }

    private static SimpleType global(Wildcard wildcard, Schemas schemas, QName attribute) {
        return schemas.attribute(attribute)
                .filter(type -> wildcard.processing() != Wildcard.Processing.SKIP)
                .orElse(SimpleType.ANY);
    }

    private Optional<Fault> children(Place place, Type sent, Type expected, Sample sample) {
        if (!compared.add(List.of(sent, expected))) {
            return Optional.empty();
        }
        return contents.compare(model(sent), model(expected), (child, other, siblings) -> {
                    if (compared.add(List.of(child, other))) {
                        open.add(new Place(child, other, place, inner -> sample.withChildren(siblings.apply(inner))));
                    }
                })
                .map(rejection -> new Fault(
                        sample.withChildren(rejection.children()),
                        rejection.child().getLocalPart(),
                        rejection.reason()));
    }

    private static Regular<Term> model(Type type) {
        return type.content() instanceof Type.Children children ? children.model() : Regular.empty();
    }

    private static Optional<Fault> text(Place place, Type sent, Type expected, Sample sample) {
        SimpleType written = text(place.sent, sent);
        SimpleType allowed = text(place.expected, expected);
        if (place.expected.traits().hasDefault()) {
            allowed = SimpleType.unionOf(List.of(allowed, SimpleType.ANY.restricted(Facet.Kind.LENGTH, List.of("0"))));
        }
        Optional<String> value = place.sent.traits().hasDefault() && !allowed.accepts("")
                ? Optional.of("")
                : ValueSearch.onlyIn(written, allowed);
        return value.map(text -> new Fault(sample.withText(text), "", mayNotBe(text)));
    }

    private static SimpleType text(ElementDeclaration element, Type type) {
        if (type.content() instanceof Type.Value value) {
            return Samples.valueOf(element, value);
        }
        return type.content() instanceof Type.Children children && children.mixed() ? SimpleType.ANY : NO_TEXT;
    }

    private static String mayNotBe(String value) {
        return value.isEmpty() ? "may not be empty" : "may not be \"" + SampleWriter.abridged(value) + "\"";
    }
}
