package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;

/** How a new version of the processes moves the join points of the adaptations that were there before it. */
public final class Drift {
    private static final String RULE = "adaptation-drift";

    private Drift() {}

    /** The new pointcuts are held to both versions, so an edit of a pointcut alone is no drift. */
    public static List<Finding> between(Deployment before, Deployment after) throws UnusableInputException {
        if (before.origins().adaptations().isEmpty()) {
            return List.of();
        }
        Optional<Weaving> now = Weaving.of(after);
        if (now.isEmpty()) {
            return List.of();
        }
        Set<String> kept = before.origins().adaptations().stream()
                .flatMap(document -> document.root().children().stream())
                .map(adaptation -> adaptation.token("name"))
                .collect(Collectors.toSet());
        Directory old = new Directory(before);
        List<Finding> findings = new ArrayList<>();
        for (Aspect aspect : now.get().aspects()) {
            if (kept.contains(aspect.name())) {
                compare(aspect, old, now.get(), findings);
            }
        }
        return findings;
    }

    private static void compare(Aspect aspect, Directory old, Weaving now, List<Finding> findings) {
        List<Endpoint> was = matched(aspect, old);
        List<Endpoint> is = matched(aspect, now.directory());
        Set<String> services = was.stream().map(Endpoint::service).collect(Collectors.toSet());
        List<Endpoint> passing = now.directory().all().stream()
                .filter(operation -> operation.isUsed() && !aspect.matches(operation))
                .filter(operation -> services.contains(operation.service().name())
                        || was.stream()
                                .flatMap(endpoint -> old.find(endpoint).stream())
                                .anyMatch(known -> isAlike(known, operation)))
                .map(Directory.Listing::endpoint)
                .filter(endpoint ->
                        old.find(endpoint).filter(Directory.Listing::isUsed).isEmpty())
                .toList();
        report(aspect, "newly catches ", without(now.matched(aspect), was), findings);
        report(aspect, "no longer meets ", is.isEmpty() ? List.of() : without(was, is), findings);
        report(aspect, "misses the new ", passing, findings);
    }

    /** A second service with the same port type often takes over some of the first one's calls. */
    private static boolean isAlike(Directory.Listing one, Directory.Listing other) {
        return one.signature().portType().equals(other.signature().portType())
                && one.signature().operation().equals(other.signature().operation());
    }

    /** By service, operation and condition alone, since the old version need not have the charts. */
    private static List<Endpoint> matched(Aspect aspect, Directory directory) {
        return directory.all().stream()
                .filter(operation -> operation.isUsed() && aspect.matches(operation))
                .map(Directory.Listing::endpoint)
                .toList();
    }

    private static List<Endpoint> without(List<Endpoint> all, List<Endpoint> others) {
        return all.stream().filter(endpoint -> !others.contains(endpoint)).toList();
    }

    private static void report(Aspect aspect, String what, List<Endpoint> endpoints, List<Finding> findings) {
        if (!endpoints.isEmpty()) {
            String text = what + Hazards.list(endpoints);
            findings.add(aspect.finding(RULE, text, text));
        }
    }
}
