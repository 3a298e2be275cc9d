package org.choreogate.bpel.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A spread of simple types, and of texts that tell them apart. */
final class SimpleTypes {
    static final List<String> DEFINITIONS = Stream.concat(
                    Stream.of(("string normalizedString token language Name NCName NMTOKEN NMTOKENS boolean decimal"
                                            + " integer long int short byte unsignedByte positiveInteger"
                                            + " nonNegativeInteger float double date dateTime time duration gYear"
                                            + " hexBinary base64Binary")
                                    .split(" "))
                            .map(SimpleTypes::restriction),
                    Stream.of(
                            restriction("string", "maxLength=3"),
                            restriction("string", "maxLength=20"),
                            restriction("string", "minLength=2", "maxLength=5"),
                            restriction("string", "length=3"),
                            restriction("string", "enumeration=red", "enumeration=green"),
                            restriction("token", "enumeration=red", "enumeration=green", "enumeration=blue"),
                            restriction("string", "enumeration=true", "enumeration=false"),
                            restriction("string", "pattern=[A-Z]{3}"),
                            restriction("string", "pattern=[A-Z][A-Z][A-Z]"),
                            restriction("string", "pattern=[A-Z]{2,4}"),
                            restriction("string", "pattern=[A-Z-[Q]]+", "maxLength=4"),
                            restriction("string", "pattern=\\d+"),
                            restriction("string", "pattern=[0-9]{3}(-[0-9]{2})?", "pattern=red|green"),
                            restriction("string", "pattern=\\p{Lu}\\w*"),
                            restriction("int", "minInclusive=1", "maxInclusive=10"),
                            restriction("int", "minExclusive=0", "maxExclusive=11"),
                            restriction("int", "minInclusive=0", "maxInclusive=100"),
                            restriction("int", "enumeration=1", "enumeration=2", "enumeration=3"),
                            restriction("int", "minInclusive=1", "maxInclusive=3"),
                            restriction("integer", "pattern=[0-9]{3}"),
                            restriction("integer", "totalDigits=2"),
                            restriction("decimal", "totalDigits=5", "fractionDigits=2"),
                            restriction("decimal", "fractionDigits=3"),
                            restriction("decimal", "minExclusive=0", "maxInclusive=10.5"),
                            restriction("decimal", "minInclusive=0.01"),
                            restriction("double", "minInclusive=0", "maxExclusive=1"),
                            restriction("date", "minInclusive=2000-01-01"),
                            restriction("date", "minExclusive=2010-06-30", "maxInclusive=2020-01-01"),
                            restriction("duration", "maxInclusive=P2D"),
                            restriction("duration", "maxExclusive=P3D"),
                            restriction("duration", "minInclusive=P1M"),
                            restriction("time", "minInclusive=08:00:00", "maxExclusive=18:00:00"),
                            restriction("gYear", "minInclusive=0001", "maxInclusive=2010"),
                            restriction("hexBinary", "maxLength=2"),
                            restriction("base64Binary", "length=2"),
                            "<simpleType><list itemType='int'/></simpleType>",
                            "<simpleType><list itemType='byte'/></simpleType>",
                            "<simpleType><restriction><simpleType><list itemType='int'/></simpleType>"
                                    + "<maxLength value='2'/></restriction></simpleType>",
                            "<simpleType><union memberTypes='int boolean'/></simpleType>",
                            "<simpleType><union memberTypes='date short'/></simpleType>"))
            .toList();

    static final List<String> TEXTS = List.of(("|a|ab|abc|abcd|abcdef|a b|a:b|red|green|blue|true|false|ABC|AB|ABCD|QQQ"
                    + "|ABCDE|Ab1|0|1|2|3|4|10|11|99|100|101|123|123-45|999|-1|-100|200|300|40000|3000000000"
                    + "|10000000000000000000000|0.5|0.005|0.0001|10.5|10.51|999.99|1234.56|1E3|INF|NaN|1 2|1 2 3|1 300"
                    + "|1999-12-31|2000-01-01|2010-06-30|2015-05-05|2021-01-01|2001-02-30|2000-01-01T10:00:00|10:00:00"
                    + "|P1D|P2DT1H|P3D|P1Y|2004|AA|AABBCC|AAA=|AAAA")
            .split("\\|", -1));

    private static final Map<String, TestSchema> SCHEMAS = new HashMap<>();
    private static final Map<String, List<String>> VALID = new HashMap<>();

    private SimpleTypes() {}

    static TestSchema schema(String definition) {
        return SCHEMAS.computeIfAbsent(definition, type -> new TestSchema("<element name='m'>" + type + "</element>"));
    }

    /** The texts that Xerces accepts. */
    static List<String> validTexts(String definition) {
        return VALID.computeIfAbsent(definition, type -> TEXTS.stream()
                .filter(text -> schema(type).validates("<m xmlns='urn:t'>" + text + "</m>"))
                .toList());
    }

    static String restriction(String base, String... facets) {
        return Stream.of(facets)
                .map(facet -> "<" + facet.replaceFirst("=", " value='") + "'/>")
                .collect(Collectors.joining(
                        "", "<simpleType><restriction base='" + base + "'>", "</restriction></simpleType>"));
    }
}
