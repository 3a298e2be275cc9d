package org.choreogate.bpel.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.AbstractList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.wsdl.SchemaContents;
import org.choreogate.bpel.xml.XmlElement;
import org.junit.jupiter.api.Test;

class SchemaIndexTest {
    private static final int TYPES = 200;

    private int reads;

    @Test
    void aSchemaThatManyProcessesShareIsGoneThroughOnce() {
        XmlElement schema = schema(IntStream.range(0, TYPES)
                .mapToObj(number -> "<xs:complexType name='t" + number + "'/>")
                .collect(Collectors.joining()));
        SchemaContents shared = new SchemaContents(counted(schema));

        for (int process = 0; process < 50; process++) {
            assertThat(new SchemaIndex(List.of(shared)).find(Space.TYPE, new QName("urn:shared", "t" + process)))
                    .isPresent();
            assertThat(shared.repeatsAName()).isFalse();
        }

        assertThat(reads).isEqualTo(TYPES);
    }

    @Test
    void aNameIsRepeatedOnlyWithinOneKindOfComponent() {
        assertThat(new SchemaContents(schema("<xs:element name='a'/><xs:complexType name='a'/>")).repeatsAName())
                .isFalse();
        assertThat(new SchemaContents(schema("<xs:simpleType name='a'/><xs:complexType name='a'/>")).repeatsAName())
                .isTrue();
    }

    private static XmlElement schema(String content) {
        return TestSchema.parse(
                "shared.xsd",
                "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:shared'>" + content
                        + "</xs:schema>");
    }

    private XmlElement counted(XmlElement element) {
        List<XmlElement> children = new AbstractList<>() {
            @Override
            public XmlElement get(int index) {
                reads++;
                return element.children().get(index);
            }

            @Override
            public int size() {
                return element.children().size();
            }
        };
        return new XmlElement(
                element.name(),
                element.attributes(),
                element.namespaces(),
                children,
                element.text(),
                element.position());
    }
}
