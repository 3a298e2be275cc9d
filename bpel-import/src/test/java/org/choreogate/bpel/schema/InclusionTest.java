package org.choreogate.bpel.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.schema.compare.Difference;
import org.choreogate.bpel.schema.compare.Inclusion;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InclusionTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            <element name='a'/>                 | <element name='a'/><element name='b'/>   | /m/b is required
            <element name='b'/>                 | <element name='a'/><element name='b'/>   | /m/a is required
            <element name='a'/><element name='b'/> | <element name='a'/>                   | /m/b is not allowed there
            <element name='a'/><element name='b'/> | <element name='b'/><element name='a'/> | /m/b is required earlier or more often
            <element name='a' maxOccurs='3'/>   | <element name='a' maxOccurs='2'/>        | /m/a is not allowed that often
            <element name='a' form='unqualified'/> | <element name='a'/>                   | /m/a must be in urn:t
            <element name='a' nillable='true'/> | <element name='a'/>                      | /m/a may not be nil
            <element name='a' type='long'/>     | <element name='a' type='int'/>           | /m/a may not be "-2147483649"
            <element name='a' type='int'/>      | <element name='a' type='int' fixed='1'/> | /m/a may not be "0"
            <element name='a' type='int' default='1'/> | <element name='a' type='int'/>    | /m/a may not be empty
            <element name='a' type='int'/>      | <element name='a'><complexType/></element> | /m/a may not be "1"
            <any processContents='lax'/>        | <any namespace='##other' processContents='lax'/> | /m/other is not allowed there
            <any processContents='skip'/>       | <any/>                                   | /m/other is not allowed there
            <element name='a'/>                 | <any namespace='##other' processContents='lax'/> | /m/a is not allowed there
            """)
    void aDifferenceNamesItsPathAndShowsARealExample(String sent, String expected, String said) {
        assertThat(confirmed(sequence(sent), sequence(expected))).isEqualTo(said);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            <element name='a'/>                 | <element name='a'/><element name='b' minOccurs='0'/>
            <element name='a' minOccurs='2' maxOccurs='2'/> | <element name='a'/><element name='a'/>
            <element name='a'/><element name='b'/> | <choice maxOccurs='9'><element name='b'/><element name='a'/></choice>
            <element name='a' type='int'/>      | <element name='a' type='decimal'/>
            <element name='a' type='int'/>      | <any processContents='lax'/>
            <any/>                              | <any/>
            <element name='a' type='t:Missing'/> | <element name='a' type='int'/>
            <element name='a' type='string'/>   | <element name='a' type='t:Missing'/>
            <group ref='t:Missing'/>            | <element name='a'/>
            <sequence maxOccurs='999999'><element name='a'/><element name='b'/></sequence> | <sequence maxOccurs='999999'><element name='a'/><element name='b' minOccurs='0'/></sequence>
            <element name='a' maxOccurs='99999999'/> | <element name='a' maxOccurs='99999999999'/>
            """)
    void aReceiverThatAcceptsAllOrIsUnknownMakesNoDifference(String sent, String expected) {
        assertThat(sequence(sent).sentTo(sequence(expected))).isEmpty();
    }

    @Test
    void namesOfTypesAndWaysOfWritingThemDoNotCount() {
        TestSchema derived = new TestSchema(
                """
                <element name='m' type='t:Order'/>
                <group name='G'><sequence><element name='b' type='int'/></sequence></group>
                <attributeGroup name='A'><attribute name='k' type='int'/></attributeGroup>
                <complexType name='Base'><sequence><element name='a'/></sequence><attributeGroup ref='t:A'/></complexType>
                <complexType name='Order'><complexContent><extension base='t:Base'><group ref='t:G'/></extension>
                </complexContent></complexType>""");
        TestSchema flat = new TestSchema(
                """
                <element name='m'><complexType><sequence><element name='a'/><element name='b' type='int'/></sequence>
                <attribute name='k' type='int'/></complexType></element>""");
        assertThat(derived.sentTo(flat)).isEmpty();
        assertThat(flat.sentTo(derived)).isEmpty();
    }

    @Test
    void aSubtypeThatTheReceiverLacksIsADifferenceUnlessItIsBlocked() {
        String base = "<element name='m' type='t:Shape' %s/><complexType name='Shape'/>";
        String circle = "<complexType name='Circle'><complexContent><extension base='t:Shape'/></complexContent>"
                + "</complexType>";
        TestSchema receiver = new TestSchema(base.formatted(""));
        assertThat(confirmed(new TestSchema(base.formatted("") + circle), receiver))
                .isEqualTo("/m may not have the type Circle");
        assertThat(new TestSchema(base.formatted("block='extension'") + circle).sentTo(receiver))
                .isEmpty();
    }

    @Test
    void aRecursiveTypeIsComparedWithOneThatEnds() {
        TestSchema tree = sequence("<element ref='t:m' minOccurs='0'/>");
        TestSchema shallow = sequence("<element name='m' minOccurs='0'><complexType/></element>");
        assertThat(confirmed(tree, shallow)).isEqualTo("/m/m/m is not allowed there");
        assertThat(shallow.sentTo(tree)).isEmpty();
    }

    @Test
    void simpleContentIsComparedWithItsAttributes() {
        String price = "<element name='m'><complexType><simpleContent><extension base='%s'>"
                + "<attribute name='unit' use='%s'/></extension></simpleContent></complexType></element>";
        TestSchema strict = new TestSchema(price.formatted("int", "required"));
        assertThat(confirmed(new TestSchema(price.formatted("int", "optional")), strict))
                .isEqualTo("/m/@unit is required");
        assertThat(confirmed(new TestSchema(price.formatted("decimal", "required")), strict))
                .isEqualTo("/m may not be \"0.5\"");
    }

    @Test
    void aLongRunOrTextIsAbridged() {
        assertThat(sequence("<element name='a' maxOccurs='unbounded'/>")
                        .sentTo(sequence("<element name='a' maxOccurs='1000000'/>")))
                .hasValueSatisfying(found -> assertThat(found.example())
                        .contains("<!-- 999997 more like it -->")
                        .hasSizeLessThan(200));
        assertThat(SimpleTypes.schema(SimpleTypes.restriction("string"))
                        .sentTo(SimpleTypes.schema(SimpleTypes.restriction("string", "maxLength=4000"))))
                .map(Difference::reason)
                .hasValue("may not be \"aaaaaaaa... (4001 characters)\"");
    }

    @Test
    void wideModelsInAnyOrderStayWithinTheLimits() {
        String items = IntStream.range(0, 120)
                .mapToObj(index -> "<element name='e" + index + "' type='int' minOccurs='0'/>")
                .collect(Collectors.joining());
        TestSchema all =
                new TestSchema("<element name='m'><complexType><all>" + items + "</all></complexType></element>");
        assertThat(all.sentTo(all)).isEmpty();
        assertThat(sequence(items).sentTo(all)).isEmpty();
        assertThat(confirmed(all, sequence(items))).endsWith("is not allowed there");
    }

    @Test
    void malformedFacetsConstrainNothing() {
        for (String base :
                List.of("string", "int", "double", "date", "gMonthDay", "duration", "hexBinary", "NMTOKENS")) {
            TestSchema plain = SimpleTypes.schema(SimpleTypes.restriction(base));
            for (String facet :
                    List.of("minInclusive=x", "maxLength=x", "pattern=[a", "pattern=a{2,1}", "totalDigits=")) {
                TestSchema broken = SimpleTypes.schema(SimpleTypes.restriction(base, facet));
                assertThat(plain.sentTo(broken)).as("%s with %s", base, facet).isEmpty();
                assertThat(broken.sentTo(plain)).as("%s with %s", base, facet).isEmpty();
            }
        }
    }

    @Test
    void aCircularGroupIsRefused() {
        TestSchema circular = new TestSchema("<element name='m'><complexType><group ref='t:G'/></complexType></element>"
                + "<group name='G'><sequence><group ref='t:G'/></sequence></group>");
        assertThatThrownBy(() -> circular.sentTo(circular))
                .isInstanceOf(TooComplexException.class)
                .hasMessageContaining("circular");
    }

    @Test
    void definitionsThatDoubleAtEveryLevelAreRefused() {
        for (String level : List.of(
                "<simpleType name='T%d'><union memberTypes='t:T%2$d t:T%2$d'/></simpleType>",
                "<group name='T%d'><sequence><group ref='t:T%2$d'/><group ref='t:T%2$d'/></sequence></group>")) {
            TestSchema doubling = new TestSchema("<element name='m'><complexType><group ref='t:T0'/>"
                    + "<attribute name='k' type='t:T0'/></complexType></element>"
                    + IntStream.range(0, 60)
                            .mapToObj(index -> level.formatted(index, index + 1))
                            .collect(Collectors.joining()));
            assertThatThrownBy(() -> doubling.sentTo(doubling)).isInstanceOf(TooComplexException.class);
        }
    }

    @Test
    void anIncludedSchemaTakesTheNamespaceAndARedefinitionReplacesItsOriginal() {
        Schemas redefined = new Schemas(
                List.of(
                        TestSchema.parse(
                                "main.xsd",
                                new TestSchema(
                                                """
                        <redefine schemaLocation='../Parts.xsd'><complexType name='T'><complexContent>
                        <extension base='t:T'><sequence><element name='b'/></sequence></extension>
                        </complexContent></complexType></redefine>""")
                                        .text),
                        TestSchema.parse(
                                "parts.xsd",
                                """
                        <x:schema xmlns:x='http://www.w3.org/2001/XMLSchema' elementFormDefault='qualified'>
                        <x:element name='m' type='T'/>
                        <x:complexType name='T'><x:sequence><x:element name='a'/></x:sequence></x:complexType>
                        </x:schema>""")));
        Schemas plain = sequence("<element name='a'/>").schemas;
        QName root = new QName("urn:t", "m");
        assertThat(Inclusion.difference(
                        List.of(plain.element(root)), plain, List.of(redefined.element(root)), redefined))
                .map(found -> found.path() + " " + found.example())
                .hasValue("/m/b <n1:m xmlns:n1=\"urn:t\"><n1:a/></n1:m>");
    }

    private static TestSchema sequence(String particles) {
        return new TestSchema(
                "<element name='m'><complexType><sequence>" + particles + "</sequence></complexType></element>");
    }

    private static String confirmed(TestSchema sender, TestSchema receiver) {
        Difference difference = sender.sentTo(receiver).orElseThrow();
        assertThat(sender.validates(difference.example()))
                .as(difference.example())
                .isTrue();
        assertThat(receiver.validates(difference.example()))
                .as(difference.example())
                .isFalse();
        return difference.path() + " " + difference.reason();
    }
}
