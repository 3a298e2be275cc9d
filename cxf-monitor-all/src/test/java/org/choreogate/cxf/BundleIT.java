package org.choreogate.cxf;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.Violation;
import org.junit.jupiter.api.Test;

class BundleIT {
    @Test
    void contractsAreEvaluatedAndTheHostKeepsItsJaxpDefaults() {
        try (MonitorFeature feature = new MonitorFeature(
                Path.of("../cxf-monitor/src/test/resources/ledger.monitor.json"), Options.DEFAULT.withEnforce(true))) {
            assertThat(open(feature, 1000).refusal()).isEmpty();
            assertThat(open(feature, 1001).refusal().map(Violation::rule)).contains(Rule.PRECONDITION_VIOLATION);
        }

        assertThat(Stream.of(
                        TransformerFactory.newInstance(),
                        XPathFactory.newInstance(),
                        DocumentBuilderFactory.newInstance(),
                        SAXParserFactory.newInstance(),
                        SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)))
                .allSatisfy(factory ->
                        assertThat(factory.getClass().getModule().getName()).isEqualTo("java.xml"));
        assertThat(getClass().getResource("/net/sf/saxon/Version.class")).isNull();
    }

    private static Observation open(MonitorFeature feature, int amount) {
        String envelope = "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>"
                + "<open xmlns='urn:test:ledger'><account>%d</account><amount>%1$d</amount></open></s:Body></s:Envelope>";
        return Observation.of(feature.monitor(), "LedgerService", Payload.of(envelope.formatted(amount), null));
    }
}
