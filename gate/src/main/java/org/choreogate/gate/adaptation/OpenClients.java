package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Wiring;

/** Finds the open clients that advice leaves waiting. The model has none that could be seen to wait. */
record OpenClients(Wiring wiring, List<JoinPoint> joinPoints) {
    List<Finding> leftWaiting() {
        List<Finding> findings = new ArrayList<>();
        for (JoinPoint point : joinPoints) {
            Directory.Listing operation = point.operation();
            String drops = "drops " + operation.endpoint();
            for (Aspect aspect : point.aspects()) {
                if (!operation.senders().isEmpty()
                        || !aspect.adaptation().advice().contains(new Advice.Drop())) {
                    continue;
                }
                if (operation.signature().hasReply()) {
                    findings.add(aspect.finding(
                            "missing-reply", drops + ", whose client waits for a reply; refuse it instead", drops));
                } else if (any(
                        operation.receivers(),
                        (outline, link) -> outline.invokesOn(link)
                                && outline.creates(
                                        new Port(link, operation.signature().operation())))) {
                    findings.add(aspect.finding(
                            "missing-callback",
                            drops + ", whose client is then never called back; refuse it instead",
                            drops));
                }
            }
            loser(point)
                    .filter(aspect ->
                            operation.receivers().isEmpty() && any(operation.senders(), this::losesEveryCallback))
                    .ifPresent(aspect -> findings.add(aspect.finding(
                            "missing-callback",
                            "lets no " + operation.endpoint() + " through, so its client is never called back",
                            drops)));
        }
        return findings;
    }

    /** If some callback can get through, the model shows the runs without one. */
    private boolean losesEveryCallback(Outline outline, String link) {
        Origins.Role role = new Origins.Role(outline.process(), link, false);
        return outline.startsOn(link)
                && outline.invokes().stream()
                        .filter(invoke -> invoke.request().partnerLink().equals(link))
                        .allMatch(invoke -> joinPoints.stream()
                                .anyMatch(point -> point.operation().senders().contains(role)
                                        && point.operation()
                                                .signature()
                                                .operation()
                                                .equals(invoke.request()
                                                        .operation()
                                                        .name())
                                        && loser(point).isPresent()));
    }

    /** The adaptation that drops or refuses every request. */
    private static Optional<Aspect> loser(JoinPoint point) {
        return point.diverterOfAll().filter(aspect -> aspect.adaptation().advice().stream()
                .anyMatch(advice -> advice instanceof Advice.Drop || advice instanceof Advice.Refuse));
    }

    private boolean any(Set<Origins.Role> roles, BiPredicate<Outline, String> test) {
        return wiring.outlines().stream().anyMatch(outline -> roles.stream()
                .anyMatch(role -> role.process().equals(outline.process()) && test.test(outline, role.link())));
    }
}
