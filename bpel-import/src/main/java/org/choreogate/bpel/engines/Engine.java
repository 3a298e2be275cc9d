package org.choreogate.bpel.engines;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.wiring.Routes;

/** A family of engines, known by its descriptors. One estate may hold those of several. */
public interface Engine {
    /** Earlier ones have the say where two describe one link. */
    static List<Engine> all() {
        return List.of(
                new SwitchYard(),
                new Ode(),
                new OracleComposites(),
                new OracleSuitcases(),
                new OpenEsb(),
                new ActiveBpel());
    }

    /** The process files that its descriptors name, if it delivers their callbacks by WS-Addressing. */
    default Stream<SourceFile> routedByAddress(Estate estate) {
        return Stream.empty();
    }

    /** The WSDL service of each role for which its descriptors name one. The monitor knows traffic by these. */
    default Map<Origins.Role, QName> services(Estate estate) {
        return Map.of();
    }

    /** Tells the routes where the links of the processes that its descriptors name send and listen. */
    void describe(Estate estate, Routes routes);
}
