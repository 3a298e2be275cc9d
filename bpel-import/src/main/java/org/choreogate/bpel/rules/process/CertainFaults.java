package org.choreogate.bpel.rules.process;

import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Names;
import org.choreogate.bpel.model.Fault;

/**
 * SA00043, SA00074, SA00075 and SA00094 describe processes that do have a meaning: the standard names the fault that
 * they throw. So they are reported as that fault, and only where no handler expects it.
 */
final class CertainFaults {
    private CertainFaults() {}

    static void report(Inspection process, Node node, String fault, String rule, String cause) {
        Optional<QName> name = Optional.of(Fault.standard(fault).name());
        Optional<Node> catcher = node.enclosing(scope -> scope.children("faultHandlers").stream()
                .filter(handlers -> !handlers.contains(node))
                .flatMap(handlers -> handlers.children.stream())
                .anyMatch(handler -> Names.fault(handler.xml).equals(name)));
        if (catcher.isEmpty()) {
            process.report("certain-fault", node, cause + ", which always throws " + fault + " (" + rule + ").");
        }
    }
}
