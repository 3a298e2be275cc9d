package org.choreogate.bpel.schema;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.regular.Regular;
import org.choreogate.bpel.schema.value.SimpleType;
import org.jspecify.annotations.Nullable;

/**
 * The type of an element, with all that it inherits. A simple type is one with a value and no attributes. Two are
 * equal only if they are the same object.
 *
 * @param blocked the ways of derivation by which no other type may stand in for this one
 */
public record Type(
        Optional<QName> name,
        boolean isAbstract,
        Set<String> blocked,
        Map<QName, Attribute> attributes,
        Optional<Wildcard> anyAttribute,
        Content content) {
    public static final Type UNKNOWN = of(new Unknown());
    public static final Type ANY = new Type(
            Optional.empty(),
            false,
            Set.of(),
            Map.of(),
            Optional.of(Wildcard.ANYTHING),
            new Children(Regular.repeat(new Regular.Leaf<>(Wildcard.ANYTHING), 0, Regular.UNBOUNDED), true));

    public record Attribute(boolean required, SimpleType type) {}

    public sealed interface Content {}

    public record Value(SimpleType type) implements Content {}

    public record Children(Regular<Term> model, boolean mixed) implements Content {}

    /** Some of the definition is missing, so nothing can be said about the type. */
    public record Unknown() implements Content {}

    public static Type of(Content content) {
        return new Type(Optional.empty(), false, Set.of(), Map.of(), Optional.empty(), content);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
