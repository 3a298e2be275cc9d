package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.connector.adaptation.Adaptation;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.Pointcut;
import org.choreogate.connector.adaptation.Precedence;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;

/** What each pointcut matches, and where the order of advice is open. */
record Hazards(
        List<Aspect> aspects,
        Precedence precedence,
        Directory directory,
        Matching matching,
        List<JoinPoint> joinPoints) {
    private static final String PRECEDENCE = "adaptation-precedence";

    List<Finding> all() {
        List<Finding> findings = new ArrayList<>();
        Vocabulary vocabulary = new Vocabulary(directory.definitions());
        for (Aspect aspect : aspects) {
            findings.add(matches(aspect));
            vocabulary
                    .check(
                            aspect,
                            matching.matched(aspect).stream()
                                    .flatMap(endpoint -> directory.find(endpoint).stream())
                                    .toList())
                    .ifPresent(findings::add);
            checkStatedOrder(aspect, findings);
        }
        Map<List<Aspect>, List<Endpoint>> unordered = new LinkedHashMap<>();
        for (JoinPoint point : joinPoints) {
            List<Aspect> here = point.aspects();
            for (int i = 0; i < here.size(); i++) {
                for (Aspect other : here.subList(i + 1, here.size())) {
                    if (precedence.isOpen(here.get(i).adaptation(), other.adaptation())) {
                        unordered
                                .computeIfAbsent(List.of(here.get(i), other), key -> new ArrayList<>())
                                .add(point.operation().endpoint());
                    }
                }
            }
        }
        unordered.forEach((pair, shared) -> findings.add(pair.get(1)
                .finding(
                        PRECEDENCE,
                        "shares " + list(shared) + " with " + pair.get(0).name()
                                + ", and neither says that it precedes the other",
                        "and " + pair.get(0).name())));
        findings.addAll(new OpenClients(directory.wiring(), joinPoints).leftWaiting());
        return findings;
    }

    private Finding matches(Aspect aspect) {
        List<Directory.Listing> all = directory.all();
        List<Endpoint> matched = matching.matched(aspect);
        Adaptation adaptation = aspect.adaptation();
        if (!matched.isEmpty()) {
            return aspect.finding(
                    "adaptation-join-points",
                    "applies " + adaptation.when().name().toLowerCase(Locale.ROOT) + " " + list(matched)
                            + adaptation.pointcut().moment()
                            + adaptation
                                    .pointcut()
                                    .condition()
                                    .map(" if "::concat)
                                    .orElse(""),
                    "applies");
        }
        Pointcut pointcut = adaptation.pointcut();
        String why = all.stream().anyMatch(aspect::matches)
                ? "no process sends or takes " + pointcut
                : all.stream().anyMatch(operation -> pointcut.matches(operation.endpoint()))
                        ? "its condition reads $response, and " + pointcut + " is one-way"
                        : "there is no " + pointcut
                                + nearest(
                                        pointcut.toString(),
                                        all.stream()
                                                .filter(Directory.Listing::isUsed)
                                                .toList());
        return aspect.finding(
                "adaptation-unmatched",
                "matches nothing: " + matching.miss(aspect).orElse(why),
                "matches nothing");
    }

    private void checkStatedOrder(Aspect aspect, List<Finding> findings) {
        Adaptation adaptation = aspect.adaptation();
        List<String> names = aspects.stream().map(Aspect::name).toList();
        for (String name : adaptation.precedes()) {
            if (!names.contains(name)) {
                findings.add(aspect.finding(
                        PRECEDENCE,
                        "precedes " + name + ", but there is no adaptation of that name"
                                + Spelling.nearest(name, names)
                                        .filter(near -> !near.equals(aspect.name()))
                                        .map("; the nearest is "::concat)
                                        .orElse(""),
                        "precedes " + name));
            } else if (adaptation.isAfter()
                    && joinPoints.stream()
                            .anyMatch(point -> point.aspects().contains(aspect)
                                    && point.onRequest().contains(aspects.get(names.indexOf(name))))) {
                findings.add(aspect.finding(
                        PRECEDENCE,
                        "comes after the operation, so it cannot precede " + name + ", which comes ahead of it",
                        "precedes " + name));
            }
        }
        List<String> cycle = aspects.stream()
                .map(Aspect::adaptation)
                .filter(other -> precedence.precedes(adaptation, other) && precedence.precedes(other, adaptation))
                .map(Adaptation::name)
                .toList();
        if (!cycle.isEmpty() && cycle.get(0).equals(aspect.name())) {
            findings.add(aspect.finding(
                    PRECEDENCE, "precedes itself, in a circle of " + String.join(", ", cycle), "precedes itself"));
        }
    }

    static String nearest(String name, List<Directory.Listing> operations) {
        return Spelling.hint(
                name,
                operations.stream()
                        .map(operation -> operation.endpoint().toString())
                        .toList());
    }

    static String list(List<Endpoint> endpoints) {
        return endpoints.stream().map(Endpoint::toString).collect(Collectors.joining(", "));
    }
}
