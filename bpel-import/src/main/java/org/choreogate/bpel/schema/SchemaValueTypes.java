package org.choreogate.bpel.schema;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.choreogate.bpel.files.Lazy;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.schema.regular.Regular;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.bpel.wsdl.Definitions;

/**
 * Follows a path through the schemas of one process. A value that may be absent, nil or left to its default is none
 * of the enumerated ones, so it has no enumeration. A path that may select several nodes has no known type.
 */
public final class SchemaValueTypes implements ValueTypes {
    private final Definitions definitions;
    private final Lazy<Schemas> schemas;

    /** @param certain whether every valid document has the value */
    private record Place(Type type, boolean certain) {
        static final Place UNKNOWN = new Place(Type.UNKNOWN, false);

        static Place of(ElementDeclaration element, boolean certain) {
            return new Place(
                    element.type(),
                    certain && !element.traits().nillable() && !element.traits().hasDefault());
        }
    }

    public SchemaValueTypes(Definitions definitions) {
        this.definitions = definitions;
        this.schemas = new Lazy<>(() -> Schemas.of(definitions));
    }

    @Override
    public ValueType of(Variable variable, List<String> steps) {
        try {
            return variable.type().map(type -> describe(place(type, steps))).orElse(ValueType.UNKNOWN);
        } catch (TooComplexException e) {
            return ValueType.UNKNOWN;
        }
    }

    private Place place(DataType type, List<String> steps) {
        Iterator<String> path = steps.iterator();
        Place place =
                switch (type.kind()) {
                    case TYPE -> new Place(schemas.get().type(type.name()), true);
                    case ELEMENT -> Place.of(schemas.get().element(type.name()), true);
                    case MESSAGE ->
                        definitions
                                .message(type.name())
                                .flatMap(message -> path.hasNext() ? message.part(path.next()) : Optional.empty())
                                .map(part -> Place.of(schemas.get().part(part), true))
                                .orElse(Place.UNKNOWN);
                };
        while (path.hasNext()) {
            String step = path.next();
            place = step.startsWith("@") ? attribute(place, step.substring(1)) : child(place, step);
        }
        return place;
    }

    private static Place attribute(Place owner, String name) {
        return owner.type.attributes().entrySet().stream()
                .filter(attribute -> attribute.getKey().getLocalPart().equals(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .map(use -> new Place(Type.of(new Type.Value(use.type())), owner.certain && use.required()))
                .orElse(Place.UNKNOWN);
    }

    private static Place child(Place parent, String name) {
        if (!(parent.type.content() instanceof Type.Children children)) {
            return Place.UNKNOWN;
        }
        Predicate<Term> named = term -> term instanceof ElementDeclaration element
                && element.name().getLocalPart().equals(name);
        if (most(children.model(), named) != 1) {
            return Place.UNKNOWN;
        }
        Term found =
                children.model().leaves().stream().filter(named).findFirst().orElseThrow();
        return Place.of((ElementDeclaration) found, parent.certain && always(children.model(), named));
    }

    /** How often a child can occur, counted up to two. */
    private static int most(Regular<Term> model, Predicate<Term> named) {
        if (model instanceof Regular.Leaf<Term> leaf) {
            return named.test(leaf.symbol()) ? 1 : 0;
        }
        int most = 0;
        for (Regular<Term> item : model.items()) {
            most = model instanceof Regular.Choice<Term> ? Math.max(most, most(item, named)) : most + most(item, named);
        }
        return Math.min(2, model instanceof Regular.Repeat<Term> repeat && repeat.max() > 1 ? 2 * most : most);
    }

    private static boolean always(Regular<Term> model, Predicate<Term> named) {
        if (model instanceof Regular.Leaf<Term> leaf) {
            return named.test(leaf.symbol());
        }
        if (model instanceof Regular.Repeat<Term> repeat && repeat.min() == 0) {
            return false;
        }
        return model instanceof Regular.Choice<Term>
                ? model.items().stream().allMatch(item -> always(item, named))
                : model.items().stream().anyMatch(item -> always(item, named));
    }

    private static ValueType describe(Place place) {
        if (!(place.type.content() instanceof Type.Value value)) {
            return ValueType.UNKNOWN;
        }
        SimpleType type = value.type();
        Kind kind =
                switch (type.primitive()) {
                    case UNKNOWN -> Kind.UNKNOWN;
                    case BOOLEAN -> Kind.BOOLEAN;
                    case DECIMAL, FLOAT, DOUBLE -> type.isInteger() ? Kind.INTEGER : Kind.DECIMAL;
                    default -> Kind.TEXT;
                };
        return new ValueType(kind, place.certain ? type.enumeration().orElse(List.of()) : List.of());
    }
}
