package org.choreogate.bpel.engines;

import java.util.List;
import java.util.stream.Stream;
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

    /** Tells the routes where the links of the processes that its descriptors name send and listen. */
    void describe(Estate estate, Routes routes);
}
