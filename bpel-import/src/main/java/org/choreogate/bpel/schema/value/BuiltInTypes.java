package org.choreogate.bpel.schema.value;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.schema.value.Facet.Kind;
import org.choreogate.bpel.schema.value.SimpleType.WhiteSpace;

/** The simple types that XML Schema defines itself. */
public final class BuiltInTypes {
    static final Facet INTEGER_FORM = new Facet(Kind.PATTERN, List.of("[+\\-]?[0-9]+"));

    private static final Map<String, SimpleType> TYPES = new HashMap<>();

    static {
        for (Primitive primitive : Primitive.values()) {
            TYPES.put(primitive.schemaName, SimpleType.atomic(primitive));
        }
        SimpleType token = SimpleType.ANY.with(WhiteSpace.COLLAPSE);
        SimpleType nameToken = token.restricted(Kind.PATTERN, List.of("\\c+"));
        TYPES.put("anySimpleType", SimpleType.ANY);
        TYPES.put("normalizedString", SimpleType.ANY.with(WhiteSpace.REPLACE));
        TYPES.put("token", token);
        TYPES.put("language", token.restricted(Kind.PATTERN, List.of("[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*")));
        TYPES.put("Name", token.restricted(Kind.PATTERN, List.of("\\i\\c*")));
        TYPES.put("NMTOKEN", nameToken);
        TYPES.put("NMTOKENS", atLeastOne(nameToken));
        for (String alias : List.of("NCName", "ID", "IDREF", "ENTITY")) {
            TYPES.put(alias, token.restricted(Kind.PATTERN, List.of(Primitive.Forms.NAME)));
        }
        TYPES.put("IDREFS", atLeastOne(named("IDREF").orElseThrow()));
        TYPES.put("ENTITIES", atLeastOne(named("ENTITY").orElseThrow()));
        integer("integer", "", "");
        integer("nonPositiveInteger", "", "0");
        integer("negativeInteger", "", "-1");
        integer("nonNegativeInteger", "0", "");
        integer("positiveInteger", "1", "");
        integer("long", "-9223372036854775808", "9223372036854775807");
        integer("int", "-2147483648", "2147483647");
        integer("short", "-32768", "32767");
        integer("byte", "-128", "127");
        integer("unsignedLong", "0", "18446744073709551615");
        integer("unsignedInt", "0", "4294967295");
        integer("unsignedShort", "0", "65535");
        integer("unsignedByte", "0", "255");
    }

    private BuiltInTypes() {}

    public static Optional<SimpleType> named(String localName) {
        return Optional.ofNullable(TYPES.get(localName));
    }

    /** Whether the values, or the items, are of {@code ID}, {@code IDREF} or {@code ENTITY}. Only the identity of a facet tells those apart. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean isNameOfKind(SimpleType type, String localName) {
        Facet mark = named(localName).orElseThrow().facets().get(0);
        return type.withMembers().stream()
                .flatMap(each -> each.facets().stream())
                .anyMatch(facet -> facet == mark);
    }

    private static SimpleType atLeastOne(SimpleType item) {
        return SimpleType.listOf(item).restricted(Kind.MIN_LENGTH, List.of("1"));
    }

    private static void integer(String name, String min, String max) {
        SimpleType type = SimpleType.atomic(Primitive.DECIMAL).restricted(Kind.PATTERN, INTEGER_FORM.values);
        type = min.isEmpty() ? type : type.restricted(Kind.MIN_INCLUSIVE, List.of(min));
        TYPES.put(name, max.isEmpty() ? type : type.restricted(Kind.MAX_INCLUSIVE, List.of(max)));
    }
}
