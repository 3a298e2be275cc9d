package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.Finding;

/** Findings, sorted out by the organizations that they concern. */
final class Involvements {
    private final List<Finding> findings;
    private final IdentityHashMap<Finding, Involvement> byFinding = new IdentityHashMap<>();
    private final Map<String, List<Involvement>> byOrganization = new HashMap<>();

    Involvements(List<Finding> findings, Involvement.Standing standing, List<Excused> excused, Roster roster) {
        this.findings = findings;
        findings.forEach(finding -> add(new Involvement(finding, standing, roster)));
        excused.forEach(one -> add(new Involvement(one.finding(), Involvement.Standing.EXCUSED, roster)));
    }

    private void add(Involvement involvement) {
        byFinding.put(involvement.finding, involvement);
        for (String organization : involvement.organizations) {
            byOrganization
                    .computeIfAbsent(organization, key -> new ArrayList<>())
                    .add(involvement);
        }
    }

    List<Finding> findings() {
        return findings;
    }

    List<Involvement> of(String organization) {
        return byOrganization.getOrDefault(organization, List.of());
    }

    List<String> actors(Finding finding) {
        return Objects.requireNonNull(byFinding.get(finding)).actingOrganizations();
    }

    /** The findings that the organization must act on. */
    List<Finding> owedBy(String organization) {
        return of(organization).stream()
                .filter(one -> one.needsAction() && one.actingOrganizations().contains(organization))
                .map(one -> one.finding)
                .toList();
    }
}
