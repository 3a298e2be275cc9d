package org.choreogate.routes.admission;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Wire;
import org.choreogate.bpel.wiring.Footprint;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Verdict;

/** The wires of a composition on which one process depends on another, which leaves out the callbacks. */
final class Calls {
    private Calls() {}

    static List<Wire> of(Deployment deployment) {
        Set<List<BpelProcess>> wired = deployment.wires().stream()
                .map(wire -> List.of(wire.caller(), wire.provider()))
                .collect(Collectors.toSet());
        return deployment.wires().stream()
                .filter(wire -> !wired.contains(List.of(wire.provider(), wire.caller()))
                        || Footprint.starts(wire.provider(), wire.providerLink()))
                .toList();
    }

    /**
     * The calls that reached a process before a change and reach none after it. A check alone would pass them, since it
     * takes an open partner to answer anything.
     */
    static List<Finding> lost(Deployment before, Deployment after, Predicate<String> isChanged) {
        Set<List<Object>> served = after.wires().stream()
                .filter(wire -> !wire.provider().isAbstract())
                .map(Calls::origin)
                .collect(Collectors.toSet());
        Set<QName> remaining = after.processes().stream()
                .filter(process -> !process.isAbstract())
                .map(BpelProcess::name)
                .collect(Collectors.toSet());
        List<Finding> findings = new ArrayList<>();
        for (Wire wire : of(before)) {
            if (!isChanged.test(Names.owner(wire.caller()))
                    && !wire.provider().isAbstract()
                    && served.add(origin(wire))) {
                String fate = remaining.contains(wire.provider().name())
                        ? "would no longer reach that process, or could reach several"
                        : "would have nobody to call";
                findings.add(new Finding(
                        "lost-provider",
                        "%s of the deployment %s calls %s over the partner link %s, and %s"
                                .formatted(
                                        wire.caller(),
                                        Names.owner(wire.caller()),
                                        wire.provider(),
                                        wire.callerLink(),
                                        fate),
                        declaration(wire),
                        wire.caller() + " " + wire.callerLink(),
                        List.of(wire.caller().toString(), wire.provider().toString())));
            }
        }
        return findings;
    }

    /** The calls of some deployments, each with the findings that concern both of its ends or the provider alone. */
    static List<Judgement.Pair> pairs(Deployment deployment, Result result, Set<String> callers) {
        Map<String, List<Finding>> byParty = new HashMap<>();
        for (Finding finding : result.findings()) {
            finding.parties().forEach(party -> byParty.computeIfAbsent(party, key -> new ArrayList<>())
                    .add(finding));
        }
        Set<Judgement.Pair> pairs = new LinkedHashSet<>();
        for (Wire wire : of(deployment)) {
            String caller = wire.caller().toString();
            String provider = wire.provider().toString();
            if (callers.contains(Names.owner(wire.caller()))) {
                List<Finding> shared = byParty.getOrDefault(provider, List.of()).stream()
                        .filter(finding -> finding.parties().size() == 1
                                || finding.parties().contains(caller))
                        .toList();
                Verdict verdict = Result.ofDeployment("", shared, result.unfinished(), List.of(), Stats.NONE)
                        .verdict();
                pairs.add(new Judgement.Pair(
                        Names.owner(wire.caller()), caller, Names.owner(wire.provider()), provider, verdict));
            }
        }
        return List.copyOf(pairs);
    }

    private static List<Object> origin(Wire wire) {
        return List.of(wire.caller().position(), wire.callerLink());
    }

    private static Position declaration(Wire wire) {
        return wire.caller().root().declarations().partnerLinks().stream()
                .filter(link -> link.name().equals(wire.callerLink()))
                .map(PartnerLink::position)
                .findFirst()
                .orElse(wire.caller().position());
    }
}
