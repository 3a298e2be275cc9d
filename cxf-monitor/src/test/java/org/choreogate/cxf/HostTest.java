package org.choreogate.cxf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import javax.xml.transform.TransformerFactory;
import org.junit.jupiter.api.Test;

/** Runs on the class path that an application gets. The tests with CXF services are in integration-tests. */
class HostTest {
    @Test
    void theHostKeepsItsTransformerFactory() {
        assertThat(TransformerFactory.newInstance()).hasSameClassAs(TransformerFactory.newDefaultInstance());
    }

    @Test
    void contractsAreNeverLeftOutInSilence() {
        assertThatThrownBy(() -> new MonitorFeature(Path.of("src/test/resources/ledger.monitor.json")))
                .hasMessageContaining("cxf-monitor-all");
    }

    @Test
    void aMissingMonitorFileIsNamed() {
        assertThatThrownBy(() -> new MonitorFeature(Path.of("absent.json")))
                .hasMessageContaining("cannot read the monitor file absent.json");
    }
}
