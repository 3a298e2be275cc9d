package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Wire;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.plan.Outline;

/** Finds processes that offer an open client a callback, and have no activity that sends one. */
final class SilentCallbacks {
    private SilentCallbacks() {}

    static List<Finding> of(Collection<Outline> outlines, List<Wire> wires) {
        Set<List<Object>> wired = new HashSet<>();
        wires.forEach(wire -> wired.add(List.of(wire.provider(), wire.providerLink())));
        List<Finding> findings = new ArrayList<>();
        for (Outline outline : outlines) {
            BpelProcess process = outline.process();
            for (PartnerLink link : process.root().declarations().partnerLinks()) {
                if (hasCallbackInterface(link)
                        && !process.isAbstract()
                        && outline.startsOn(link.name())
                        && !callsBack(outline, link)
                        && !wired.contains(List.of(process, link.name()))) {
                    findings.addAll(atOneWayStart(outline, link.name()));
                }
            }
        }
        return findings;
    }

    /** One port type in both roles is a link between peers. */
    private static boolean hasCallbackInterface(PartnerLink link) {
        return link.partnerPortType().isPresent() && !link.partnerPortType().equals(link.myPortType());
    }

    /** The callback may leave on another link with the same port type, which has been given the client's address. */
    private static boolean callsBack(Outline outline, PartnerLink client) {
        return outline.process().root().declarations().partnerLinks().stream()
                .anyMatch(link ->
                        link.partnerPortType().equals(client.partnerPortType()) && outline.invokesOn(link.name()));
    }

    private static List<Finding> atOneWayStart(Outline outline, String link) {
        String process = outline.process().toString();
        return outline.ports().stream()
                .filter(port -> port.link().equals(link))
                .flatMap(port -> outline.inbound(port).stream())
                .filter(taker -> outline.isStart(taker.activity()))
                .map(Outline.Inbound::message)
                .filter(message -> !message.operation().hasReply())
                .limit(1)
                .map(message -> finding(process, message))
                .toList();
    }

    private static Finding finding(String process, Message start) {
        String link = start.partnerLink();
        return new Finding(
                "missing-callback",
                process + " takes " + start.operation().name() + " from " + link
                        + ", whose partner link has a role for a callback, but never calls it back",
                start.position(),
                process + " never calls back " + link,
                List.of(process, link));
    }
}
