package org.choreogate.gate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Wire;
import org.choreogate.gate.result.Connection;

/** Lists the partner links that call another process, and those that are open: no wire starts or ends at them. */
final class Connections {
    private final Map<BpelProcess, Map<String, Set<String>>> partners = new LinkedHashMap<>();

    private Connections() {}

    static List<Connection> of(Deployment deployment) {
        Connections all = new Connections();
        for (BpelProcess process : deployment.processes()) {
            all.declare(process, process.root());
        }
        for (Wire wire : deployment.wires()) {
            all.at(wire.caller(), wire.callerLink()).add(wire.provider().toString());
        }
        for (Wire wire : deployment.wires()) {
            all.links(wire.provider()).remove(wire.providerLink(), Set.of());
        }
        List<Connection> connections = new ArrayList<>();
        all.partners.forEach((process, links) -> links.forEach(
                (link, others) -> connections.add(new Connection(process.toString(), link, List.copyOf(others)))));
        return connections;
    }

    private void declare(BpelProcess process, Activity activity) {
        if (activity instanceof Activity.Scope scope) {
            for (PartnerLink link : scope.declarations().partnerLinks()) {
                at(process, link.name());
            }
        }
        for (Activity child : activity.children()) {
            declare(process, child);
        }
    }

    private Set<String> at(BpelProcess process, String link) {
        return links(process).computeIfAbsent(link, key -> new LinkedHashSet<>());
    }

    private Map<String, Set<String>> links(BpelProcess process) {
        return partners.computeIfAbsent(process, key -> new LinkedHashMap<>());
    }
}
