package org.choreogate.gate.party;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Wire;
import org.choreogate.translator.plan.Count;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Wiring;

/** Works out with whom each process has each of its operations. */
final class Uses {
    private final Wiring wiring;
    private final Map<List<Object>, List<BpelProcess>> wired = new HashMap<>();
    private final Map<List<Object>, Set<BpelProcess>> callers = new HashMap<>();

    private Uses(Deployment deployment) {
        wiring = new Wiring(deployment, loop -> Count.ONCE);
        for (Wire wire : deployment.wires()) {
            wired.computeIfAbsent(List.of(wire.caller(), wire.callerLink()), key -> new ArrayList<>())
                    .add(wire.provider());
        }
        for (Outline outline : wiring.outlines()) {
            for (Wiring.Send send : wiring.sends(outline)) {
                for (Wiring.Provider provider : send.providers()) {
                    callers.computeIfAbsent(
                                    List.of(provider.outline().process(), provider.port()),
                                    key -> new LinkedHashSet<>())
                            .add(outline.process());
                }
            }
        }
    }

    static Map<BpelProcess, Set<Use>> of(Deployment deployment) {
        Uses uses = new Uses(deployment);
        Map<BpelProcess, Set<Use>> all = new LinkedHashMap<>();
        uses.wiring.outlines().forEach(outline -> all.put(outline.process(), uses.of(outline)));
        return all;
    }

    /** On a link to several processes, an operation is with those that use it or, if none does, with all of them. */
    private Set<Use> of(Outline outline) {
        Set<Use> uses = new LinkedHashSet<>();
        for (Port port : outline.ports()) {
            Message first = outline.inbound(port).get(0).message();
            Collection<BpelProcess> partners = callers.get(List.of(outline.process(), port));
            add(
                    new Use(
                            port.link(),
                            first.operation(),
                            true,
                            outline.creates(port),
                            port.link(),
                            true,
                            first.position()),
                    partners == null ? wiring.clients(outline, port) : partners,
                    uses);
        }
        Map<Port, Position> firsts = new HashMap<>();
        for (Wiring.Send send : wiring.sends(outline)) {
            Message request = send.invoke().request();
            Position first = firsts.computeIfAbsent(
                    new Port(send.link(), request.operation().name()), key -> request.position());
            add(
                    new Use(send.link(), request.operation(), false, false, send.link(), true, first),
                    send.providers().isEmpty()
                            ? wired.getOrDefault(List.of(outline.process(), send.link()), List.of())
                            : send.providers().stream()
                                    .map(provider -> provider.outline().process())
                                    .toList(),
                    uses);
        }
        return uses;
    }

    private static void add(Use open, Collection<BpelProcess> partners, Set<Use> uses) {
        if (partners.isEmpty()) {
            uses.add(open);
        }
        for (BpelProcess partner : partners) {
            uses.add(new Use(
                    open.link(),
                    open.operation(),
                    open.provides(),
                    open.starts(),
                    partner.toString(),
                    false,
                    open.position()));
        }
    }
}
