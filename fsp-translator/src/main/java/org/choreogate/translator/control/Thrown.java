package org.choreogate.translator.control;

import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Position;

/**
 * A fault on its way to a handler.
 *
 * @param origin the activity whose join failed; other faults of one name and type are not told apart
 */
record Thrown(Fault fault, Optional<Position> origin) {
    static Thrown of(Fault fault) {
        return new Thrown(fault, Optional.empty());
    }

    static Thrown named(QName name) {
        return of(new Fault(name, Optional.empty()));
    }
}
