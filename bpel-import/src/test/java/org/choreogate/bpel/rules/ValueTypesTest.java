package org.choreogate.bpel.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.model.Variable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTypesTest {
    private static final String ORDER =
            """
            <x:element name='a' type='x:int'/> => <x:element name='a'><x:complexType><x:complexContent>
            <x:extension base='s:Record'><x:sequence>
              <x:element name='colour' type='s:Colour'/> <x:element name='trim' type='s:Colour' minOccurs='0'/>
              <x:element name='lining' type='s:Colour' nillable='true'/>
              <x:element name='line' type='x:boolean' maxOccurs='2'/> <x:element name='lost' type='s:Missing'/>
              <x:choice><x:element name='price' type='x:double'/><x:element ref='s:a'/></x:choice>
            </x:sequence><x:attribute name='urgent' type='x:boolean'/></x:extension>
            </x:complexContent></x:complexType></x:element>
            <x:simpleType name='Colour'><x:restriction base='x:token'>
              <x:enumeration value=' red'/><x:enumeration value='green'/>
            </x:restriction></x:simpleType>""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            n            | INTEGER []
            two/x        | INTEGER []
            a/p/n        | INTEGER []
            e/colour     | TEXT [red, green]
            a/p/colour   | TEXT [red, green]
            e/trim       | TEXT []
            e/lining     | TEXT []
            e/a/colour   | TEXT []
            e/price      | DECIMAL []
            e/@urgent    | BOOLEAN []
            e/line       | UNKNOWN []
            e/lost       | UNKNOWN []
            e/missing/x  | UNKNOWN []
            e            | UNKNOWN []
            a            | UNKNOWN []
            """)
    void aPathHasItsTypeAndAnEnumerationOnlyIfTheValueIsAlwaysThere(String path, String expected) throws IOException {
        Fixtures.write(folder, ORDER);
        BpelProcess process = Fixtures.read(folder).processes().get(0);
        List<String> steps = List.of(path.split("/", -1));
        Variable variable = process.root().declarations().variables().stream()
                .filter(each -> each.name().equals(steps.get(0)))
                .findFirst()
                .orElseThrow();
        ValueTypes.ValueType type = process.valueTypes().of(variable, steps.subList(1, steps.size()));
        assertThat(type.kind() + " " + type.enumeration()).isEqualTo(expected);
    }
}
