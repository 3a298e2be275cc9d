package org.choreogate.bpel.xml;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;

class XmlReaderTest {
    private static XmlElement read(String text) throws ReadException {
        return XmlReader.read("a.xml", text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void aPositionIsWhereTheStartTagBegins() throws ReadException {
        XmlElement root = read(
                """
                \uFEFF<a
                   x='>'><!-- <no/> --><?no <no/>?><![CDATA[<no/>]]>
                  <b
                  /><c></c>\r<d/>\r
                 <e/></a>""");

        assertThat(root.subtree())
                .map(element -> element.localName() + element.position().line() + ":"
                        + element.position().column())
                .containsExactly("a1:1", "b3:3", "c4:5", "d5:1", "e6:2");
    }

    @Test
    void prefixesAreInheritedAndOverridden() throws ReadException {
        XmlElement inner =
                read("<a xmlns='urn:a' xmlns:p='urn:p' xmlns:q='urn:q'><b xmlns:p='urn:inner' r=' p:x '>1&amp;<![CDATA[2]]></b></a>")
                        .children()
                        .get(0);

        assertThat(inner.namespaces()).isEqualTo(Map.of("", "urn:a", "p", "urn:inner", "q", "urn:q"));
        assertThat(inner.reference("r")).contains(new QName("urn:inner", "x"));
        assertThat(inner.text()).isEqualTo("1&2");
    }
}
