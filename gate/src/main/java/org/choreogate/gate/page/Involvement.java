package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.rules.Severity;

/** Which organizations a finding concerns, which must act on it, and which of its exchanges are whose. */
final class Involvement {
    enum Standing {
        COUNTING,
        EXCUSED,
        /** In real traffic, where an open partner can be to blame too. */
        OBSERVED
    }

    final Finding finding;

    /** Those that are about real exchanges, between parties under their own names. */
    final List<Stake> stakes = new ArrayList<>();

    /** The parties that must change. */
    final Set<String> actors = new LinkedHashSet<>();

    final Set<String> organizations = new LinkedHashSet<>();

    private final Standing standing;
    private final Roster roster;
    private final Map<String, List<Step>> traces = new HashMap<>();

    Involvement(Finding finding, Standing standing, Roster roster) {
        this.finding = finding;
        this.standing = standing;
        this.roster = roster;
        // What an old version exchanged is not on the roster of the new one, but a comparison names only real partners.
        boolean isChange = finding.stakes().stream()
                .anyMatch(stake -> Aspect.of(finding.rule()) == Aspect.SUCCESSION
                        || finding.rule().equals("bounded-check"));
        for (Stake stake : finding.stakes()) {
            resolve(stake.party(), stake.partner(), stake.operation(), isChange)
                    .ifPresent(pair -> stakes.add(new Stake(
                            pair.get(0),
                            pair.get(1),
                            stake.operation(),
                            stake.isReply(),
                            stake.detail(),
                            stake.isCause())));
        }
        List<Step> trace = new ArrayList<>();
        for (Step step : finding.trace()) {
            resolve(step.from(), step.to(), step.operation(), isChange)
                    .ifPresent(pair ->
                            trace.add(new Step(pair.get(0), pair.get(1), step.operation(), step.kind(), step.depth())));
        }
        for (Step step : trace) {
            sides(step.from(), step.to()).forEach(side -> traces.computeIfAbsent(side, key -> new ArrayList<>())
                    .add(step));
        }
        if (standing == Standing.OBSERVED && stakes.isEmpty() && !trace.isEmpty()) {
            stakes.add(offence(trace.get(trace.size() - 1)));
        }
        stakes.forEach(stake -> organizations.addAll(sides(stake.party(), stake.partner())));

        stakes.stream()
                .filter(Stake::isCause)
                .forEach(
                        stake -> actors.addAll(Account.of(finding.rule(), stake).actors()));
        if (stakes.stream().noneMatch(Stake::isCause)) {
            addParties();
            finding.parties().stream().limit(1).forEach(actors::add);
        }
        if (standing != Standing.OBSERVED) {
            actors.retainAll(roster.processes());
        }
    }

    private Optional<List<String>> resolve(String one, String other, String operation, boolean isTrusted) {
        return isTrusted ? Optional.of(List.of(one, other)) : roster.exchange(one, other, operation);
    }

    /** A violation in traffic names at most the party to blame, perhaps by a partner link, and ends with its message. */
    private Stake offence(Step last) {
        Step named = finding.trace().get(finding.trace().size() - 1);
        boolean blamesReceiver = finding.parties().contains(named.to());
        return new Stake(
                blamesReceiver ? last.to() : last.from(),
                blamesReceiver ? last.from() : last.to(),
                last.operation(),
                false,
                "",
                !finding.parties().isEmpty());
    }

    /** An open partner is meant as the partner of a process beside it. */
    private void addParties() {
        String process = finding.parties().stream()
                .filter(roster.processes()::contains)
                .findFirst()
                .orElse("");
        finding.parties().forEach(party -> organizations.add(roster.organizationOf(party, process)));
    }

    Set<String> sides(String one, String other) {
        return new LinkedHashSet<>(List.of(roster.organizationOf(one, other), roster.organizationOf(other, one)));
    }

    List<Stake> stakesOf(String organization) {
        return stakes.stream()
                .filter(stake -> sides(stake.party(), stake.partner()).contains(organization))
                .toList();
    }

    List<Step> traceOf(String organization) {
        return traces.getOrDefault(organization, List.of());
    }

    List<String> actingOrganizations() {
        return actors.stream().map(roster::organizationOf).distinct().toList();
    }

    boolean isObserved() {
        return standing == Standing.OBSERVED;
    }

    boolean counts() {
        return standing != Standing.EXCUSED;
    }

    boolean needsAction() {
        return counts() && finding.severity() != Severity.NOTE;
    }
}
