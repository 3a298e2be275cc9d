package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Stake;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;
import org.choreogate.connector.adaptation.Precedence;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.chart.ChartException;

/** Where the adaptations of a deployment apply, and what is amiss with that. */
public final class Weaving {
    private final Deployment deployment;
    private final Directory directory;
    private final List<Aspect> aspects;
    private final List<JoinPoint> joinPoints;
    private final Matching matching;
    private final List<Finding> findings = new ArrayList<>();

    private Weaving(Deployment deployment) throws UnusableInputException {
        this.deployment = deployment;
        aspects = Aspect.read(deployment.origins());
        directory = new Directory(deployment);
        Precedence precedence =
                new Precedence(aspects.stream().map(Aspect::adaptation).toList());
        List<Aspect> ordered = aspects.stream()
                .sorted(Comparator.comparing(Aspect::adaptation, precedence.order()))
                .toList();
        matching = new Matching(deployment, directory, findings::add);
        try {
            joinPoints = matching.joinPoints(ordered);
        } catch (ChartException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
        findings.addAll(new Hazards(aspects, precedence, directory, matching, joinPoints).all());
    }

    /**
     * Empty if the deployment has no file of adaptations.
     *
     * @throws UnusableInputException if one of those, or a stylesheet, has a mistake
     */
    public static Optional<Weaving> of(Deployment deployment) throws UnusableInputException {
        return deployment.origins().adaptations().isEmpty() ? Optional.empty() : Optional.of(new Weaving(deployment));
    }

    public Directory directory() {
        return directory;
    }

    public List<Aspect> aspects() {
        return aspects;
    }

    /** An adaptation whose advice does not fit an operation is left out there, and has a finding. */
    public List<JoinPoint> joinPoints() {
        return List.copyOf(joinPoints);
    }

    /** What conversations must remember for the pointcuts. */
    public Set<History> histories() {
        return Collections.unmodifiableSet(matching.histories().keySet());
    }

    /** Why some adaptations cannot apply where Kafka's workers keep the conversations, one sentence for each. */
    public List<String> unfitForKafka() {
        return aspects.stream()
                .filter(aspect -> !aspect.adaptation().pointcut().moment().isAny())
                .map(aspect -> aspect.position() + ": the adaptation " + aspect.name() + " applies only"
                        + aspect.adaptation().pointcut().moment()
                        + ", so it needs its conversation, and with --kafka only the workers have that")
                .toList();
    }

    /** The requests that begin those conversations, and whether each can only come first. */
    public Map<Endpoint, Boolean> openings() {
        return Map.copyOf(matching.openings());
    }

    List<Endpoint> matched(Aspect aspect) {
        return matching.matched(aspect);
    }

    /** What can be said without running the model. */
    public List<Finding> findings() {
        return findings.stream().distinct().toList();
    }

    /** The deployment as it behaves behind the proxy. Its adapted processes are new objects. */
    public Deployment woven() {
        return new Weaver(deployment, directory, joinPoints, matching.histories()).woven();
    }

    /** Whether a finding of the woven model is a note on the activities that stand for advice. */
    public boolean isArtefact(Finding finding) {
        return List.of("dead-activity", "uncorrelated-receive").contains(finding.rule())
                && aspects.stream().anyMatch(aspect -> aspect.position().equals(finding.position()));
    }

    /** Whether an interface error is about a request that advice never lets reach that provider. */
    public boolean mends(Diagnostic diagnostic) {
        if (!List.of("never-received", "unknown-operation", "pattern-mismatch").contains(diagnostic.rule())) {
            return false;
        }
        Stake call = diagnostic.stakes().get(0);
        List<Directory.Listing> called = directory.all().stream()
                .filter(operation -> operation.signature().operation().equals(call.operation()))
                .filter(operation -> operation.senders().stream()
                        .anyMatch(role -> role.process().toString().equals(call.party())))
                .toList();
        return !called.isEmpty()
                && called.stream().allMatch(operation -> joinPoints.stream()
                        .anyMatch(point -> point.operation().equals(operation)
                                && point.diverterOfAll().isPresent()));
    }

    /** The names of the processes at an adaptation's join points, and of those to which it sends. */
    public Set<String> touchedBy(String name) {
        List<Directory.Listing> operations = new ArrayList<>();
        for (JoinPoint point : joinPoints) {
            for (Aspect aspect : point.aspects()) {
                if (aspect.name().equals(name)) {
                    operations.add(point.operation());
                    point.targets(aspect)
                            .forEach(target -> directory.find(target).ifPresent(operations::add));
                }
            }
        }
        return operations.stream()
                .flatMap(operation -> Stream.concat(operation.senders().stream(), operation.receivers().stream()))
                .map(role -> role.process().toString())
                .collect(Collectors.toSet());
    }

    /** The operations to which advice sends. */
    public List<Directory.Listing> targets() {
        return joinPoints.stream()
                .flatMap(JoinPoint::targets)
                .distinct()
                .flatMap(target -> directory.find(target).stream())
                .toList();
    }

    /** The operations whose providers get other requests than a monitor in front of the advice sees. */
    public Set<Endpoint> bypassing() {
        return Stream.concat(
                        targets().stream(),
                        joinPoints.stream()
                                .filter(point -> point.advice().anyMatch(Advice::diverts))
                                .map(JoinPoint::operation))
                .map(Directory.Listing::endpoint)
                .collect(Collectors.toSet());
    }
}
