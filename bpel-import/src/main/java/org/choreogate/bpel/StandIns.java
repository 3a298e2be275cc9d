package org.choreogate.bpel;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Uses;

/** An abstract process stands in for a partner only while that partner's executable process is not at hand. */
final class StandIns {
    private StandIns() {}

    /** Without the abstract processes whose name, or whose every port type, an executable process has. */
    static List<Party> withoutReplaced(List<Party> parties) {
        if (parties.stream().noneMatch(party -> party.process().isAbstract())) {
            return parties;
        }
        Set<String> names = new HashSet<>();
        Set<Set<QName>> interfaces = new HashSet<>();
        for (Party party : parties) {
            if (!party.process().isAbstract()) {
                names.add(party.name());
                interfaces.add(served(party));
            }
        }
        return parties.stream()
                .filter(party -> !party.process().isAbstract() || !isReplaced(party, names, interfaces))
                .toList();
    }

    private static boolean isReplaced(Party party, Set<String> names, Set<Set<QName>> interfaces) {
        Set<QName> served = served(party);
        return names.contains(party.name())
                || (!served.isEmpty() && interfaces.stream().anyMatch(other -> other.containsAll(served)));
    }

    /** The port types on which others can start it. Many callers share a port type for callbacks. */
    private static Set<QName> served(Party party) {
        Set<QName> served = new HashSet<>();
        Uses uses = new Uses();
        for (End end : End.declared(party)) {
            if (uses.has(end, Uses.Use.STARTS)) {
                end.link().declaration().myPortType().ifPresent(served::add);
            }
        }
        return served;
    }
}
