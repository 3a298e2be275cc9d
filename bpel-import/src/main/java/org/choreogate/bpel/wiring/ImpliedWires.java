package org.choreogate.bpel.wiring;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.lower.Link;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Position;

/** Wires the links that stand for events, signals and the message links of a topology. */
final class ImpliedWires {
    private final List<End> ends = new ArrayList<>();
    private final Map<QName, Map<QName, Nearest<End>>> subscribers = new HashMap<>();
    private final Map<List<String>, Nearest<End>> byNames = new HashMap<>();

    private final Uses uses;
    private boolean signalling;

    ImpliedWires(List<Party> parties, Uses uses) {
        this.uses = uses;
        for (Party party : parties) {
            for (Link link : party.links().values()) {
                End end = new End(party, link);
                signalling |= link.kind() == Link.Kind.SIGNAL;
                if (link.kind() != Link.Kind.DECLARED && uses.has(end, Uses.Use.INVOKED)) {
                    ends.add(end);
                }
                // An event that finds no handler is dropped, so one that only handlers take is left to an open client.
                if (link.kind() == Link.Kind.EVENT && uses.has(end, Uses.Use.AWAITED)) {
                    subscribers
                            .computeIfAbsent(link.declaration().type().orElseThrow(), event -> new LinkedHashMap<>())
                            .computeIfAbsent(party.process().name(), name -> new Nearest<>())
                            .put(party.document().file(), end);
                } else if (link.kind() == Link.Kind.TOPOLOGY) {
                    byNames.computeIfAbsent(List.of(party.name(), link.name()), names -> new Nearest<>())
                            .put(party.document().file(), end);
                }
            }
        }
    }

    void lay(Map<End, Set<End>> wires) {
        BiConsumer<End, End> wire = (from, to) ->
                wires.computeIfAbsent(from, key -> new LinkedHashSet<>()).add(to);
        for (End end : ends) {
            if (end.link().kind() == Link.Kind.EVENT) {
                subscribers
                        .getOrDefault(end.link().declaration().type().orElseThrow(), Map.of())
                        .values()
                        .forEach(versions -> nearest(versions, end).ifPresent(to -> wire.accept(end, to)));
            } else if (end.link().kind() == Link.Kind.TOPOLOGY) {
                nearest(byNames.getOrDefault(List.of(end.name(), end.party().name()), new Nearest<>()), end)
                        .ifPresent(to -> wire.accept(end, to));
            }
        }
        for (Map.Entry<End, Set<End>> entry :
                signalling ? List.copyOf(wires.entrySet()) : List.<Map.Entry<End, Set<End>>>of()) {
            for (End callee : List.copyOf(entry.getValue())) {
                laySignals(entry.getKey(), callee, wire);
            }
        }
    }

    /**
     * A side that never signals has no link for it, and still gets a wire, so that the other side waits for it and
     * not for an open partner. Where a master's signals are unchecked, both sides stay open.
     */
    private void laySignals(End caller, End callee, BiConsumer<End, End> wire) {
        Optional<End> master = End.of(caller.party(), Link.signalsOver(caller.name()));
        Optional<End> detail = End.of(callee.party(), Link.MASTER);
        boolean starts = uses.has(caller, Uses.Use.INVOKED) && uses.has(callee, Uses.Use.STARTS);
        if (starts && caller.party().unchecked().isEmpty()) {
            End masterEnd = master.orElseGet(() -> silent(caller, Link.signalsOver(caller.name())));
            End detailEnd = detail.orElseGet(() -> silent(callee, Link.MASTER));
            detail.ifPresent(end -> wire.accept(masterEnd, end));
            master.ifPresent(end -> wire.accept(detailEnd, end));
        }
    }

    private static End silent(End beside, String name) {
        Position at = beside.link().declaration().position();
        return new End(beside.party(), Link.implied(name, Link.Kind.SIGNAL, Optional.empty(), true, true, at));
    }

    private static Optional<End> nearest(Nearest<End> candidates, End from) {
        return candidates.in(from.party().document().file()).stream()
                .findFirst()
                .or(() -> candidates.to(from.party().document().file()));
    }
}
