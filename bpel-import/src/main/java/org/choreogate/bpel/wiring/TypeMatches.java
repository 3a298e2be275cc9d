package org.choreogate.bpel.wiring;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Party;

/** Finds the links that could take a link's messages, by partner link type and role or else by port type. */
final class TypeMatches {
    private final Map<Key, List<End>> listeners = new HashMap<>();

    /** A partner link type with a role, or a port type with none. */
    record Key(QName type, String role) {}

    TypeMatches(List<Party> parties) {
        for (Party party : parties) {
            for (End end : End.declared(party)) {
                for (Key key : end.takes()
                        ? keys(
                                end,
                                end.link().myRole(),
                                end.link().declaration().myPortType())
                        : List.<Key>of()) {
                    listeners.computeIfAbsent(key, unused -> new ArrayList<>()).add(end);
                }
            }
        }
    }

    /** The links of other processes. */
    List<End> of(End end) {
        for (Key key :
                keys(end, end.link().partnerRole(), end.link().declaration().partnerPortType())) {
            List<End> found = new ArrayList<>(listeners.getOrDefault(key, List.of()));
            found.removeIf(other ->
                    other.party().process().name().equals(end.party().process().name()));
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    static List<Key> keys(End end, String role, Optional<QName> portType) {
        List<Key> keys = new ArrayList<>(2);
        end.link().declaration().type().ifPresent(type -> keys.add(new Key(type, role)));
        portType.ifPresent(type -> keys.add(new Key(type, "")));
        return keys;
    }
}
