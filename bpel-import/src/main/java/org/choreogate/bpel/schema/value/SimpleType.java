package org.choreogate.bpel.schema.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.schema.regular.TooComplexException;

/**
 * A simple type, with the facets of all its bases.
 *
 * @param members the item type of a list, or the members of a union
 */
public record SimpleType(
        Variety variety, Primitive primitive, List<SimpleType> members, WhiteSpace whiteSpace, List<Facet> facets) {
    public static final SimpleType UNKNOWN = atomic(Primitive.UNKNOWN);
    public static final SimpleType ANY = atomic(Primitive.STRING);

    private static final int MAX_MEMBERS = 1000;

    public enum Variety {
        ATOMIC,
        LIST,
        UNION
    }

    public enum WhiteSpace {
        PRESERVE,
        REPLACE,
        COLLAPSE
    }

    static SimpleType atomic(Primitive primitive) {
        WhiteSpace whiteSpace = primitive == Primitive.STRING ? WhiteSpace.PRESERVE : WhiteSpace.COLLAPSE;
        return new SimpleType(Variety.ATOMIC, primitive, List.of(), whiteSpace, List.of());
    }

    public static SimpleType listOf(SimpleType item) {
        return new SimpleType(Variety.LIST, Primitive.STRING, List.of(item), WhiteSpace.COLLAPSE, List.of());
    }

    public static SimpleType unionOf(List<SimpleType> members) {
        SimpleType union = new SimpleType(Variety.UNION, Primitive.STRING, members, WhiteSpace.PRESERVE, List.of());
        if (union.withMembers().size() > MAX_MEMBERS) {
            throw new TooComplexException("a union has over " + MAX_MEMBERS + " members");
        }
        return union;
    }

    public SimpleType restricted(Facet.Kind kind, List<String> values) {
        if (primitive == Primitive.UNKNOWN) {
            return this;
        }
        List<Facet> more = new ArrayList<>(facets);
        more.add(new Facet(kind, values));
        return new SimpleType(variety, primitive, members, whiteSpace, more);
    }

    public SimpleType with(WhiteSpace handling) {
        return new SimpleType(variety, primitive, members, handling, facets);
    }

    public boolean accepts(String raw) {
        String text = normalise(raw);
        boolean inBase =
                switch (variety) {
                    case ATOMIC -> primitive.accepts(text);
                    case LIST -> items(text).stream().allMatch(members.get(0)::accepts);
                    case UNION -> members.stream().anyMatch(member -> member.accepts(text));
                };
        if (!inBase) {
            return false;
        }
        for (Facet facet : facets) {
            if (!facet.allows(text, this)) {
                return false;
            }
        }
        return true;
    }

    public boolean isInteger() {
        return primitive == Primitive.DECIMAL && facets.contains(BuiltInTypes.INTEGER_FORM);
    }

    /** The only values allowed, or empty if the type does not list them. */
    public Optional<List<String>> enumeration() {
        Optional<List<String>> listed = facets(Facet.Kind.ENUMERATION)
                .reduce((base, derived) -> derived)
                .map(facet -> facet.values);
        if (listed.isEmpty() && variety == Variety.UNION) {
            List<List<String>> ofMembers = members.stream()
                    .flatMap(member -> member.enumeration().stream())
                    .toList();
            if (ofMembers.size() == members.size()) {
                listed = Optional.of(ofMembers.stream().flatMap(List::stream).toList());
            }
        }
        return listed.map(values -> values.stream()
                .map(this::normalise)
                .filter(this::accepts)
                .distinct()
                .toList());
    }

    /** This type, and its item type or members at any depth. */
    List<SimpleType> withMembers() {
        List<SimpleType> all = new ArrayList<>(List.of(this));
        members.forEach(member -> all.addAll(member.withMembers()));
        return all;
    }

    Stream<Facet> facets(Facet.Kind kind) {
        return facets.stream().filter(facet -> facet.kind == kind);
    }

    /** Whether a normalised text and a value from a facet stand for the same value. */
    boolean same(String text, String value) {
        return switch (variety) {
            case ATOMIC -> primitive.compare(text, normalise(value)) == 0;
            case LIST -> text.equals(normalise(value));
            case UNION ->
                members.stream()
                        .filter(member -> member.accepts(text))
                        .findFirst()
                        .filter(member -> member.same(member.normalise(text), value))
                        .isPresent();
        };
    }

    int length(String text) {
        return variety == Variety.LIST ? items(text).size() : primitive.length(text);
    }

    private static List<String> items(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }

    private String normalise(String text) {
        if (whiteSpace == WhiteSpace.PRESERVE) {
            return text;
        }
        String replaced = text.replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
        return whiteSpace == WhiteSpace.REPLACE || !replaced.contains(" ")
                ? replaced
                : replaced.trim().replaceAll(" +", " ");
    }
}
