package org.choreogate.routes.admission;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.adaptation.Drift;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;
import org.choreogate.routes.store.Version;

/** Checks the casts of one change, each as it would be after the change and, where that finds something, before. */
final class Judge {
    private final Change change;
    private final Map<String, Upload> uploads;
    private final Set<String> charged;
    private final Workspace workspace;
    private final boolean publishes;
    private final Limits limits;

    /** @param charged the keys of the findings that the changed deployments' live versions brought in */
    Judge(
            Change change,
            Map<String, Upload> uploads,
            Set<String> charged,
            Workspace workspace,
            boolean publishes,
            Limits limits) {
        this.change = change;
        this.uploads = uploads;
        this.charged = charged;
        this.workspace = workspace;
        this.publishes = publishes;
        this.limits = limits;
    }

    /** @param casts the live one first */
    Judgement judge(List<Cast> casts) {
        Judgement live = judge(casts.get(0));
        Set<String> unfinished = new LinkedHashSet<>(live.result().unfinished());
        List<Finding> findings = new ArrayList<>(live.result().findings());
        Set<String> counted = findings.stream().map(Judgement::key).collect(Collectors.toCollection(HashSet::new));
        for (Cast cast : casts.subList(1, casts.size())) {
            Version old = cast.running().orElseThrow();
            String context = "with the running instances of " + old.name() + " version " + old.version() + ", ";
            Result result = judge(cast).result();
            for (Finding finding : result.findings()) {
                if (finding.severity() != Severity.NOTE && counted.add(Judgement.key(finding))) {
                    findings.add(finding.withMessage(context + finding.message()));
                }
            }
            result.unfinished().stream()
                    .filter(reason -> !unfinished.contains(reason))
                    .forEach(reason -> unfinished.add(context + reason));
        }
        findings.sort(Comparator.comparing(Finding::severity));
        return new Judgement(revise(live.result(), findings, List.copyOf(unfinished)), live.inherited(), live.pairs());
    }

    private Judgement judge(Cast cast) {
        Predicate<String> isChanged = name -> cast.changes(name, change.names());
        Map<String, Path> archives = workspace.archives(cast.members().values().stream()
                .filter(version -> !isChanged.test(version.name()))
                .toList());
        boolean hasPartners = !archives.isEmpty();
        uploads.forEach((name, upload) -> {
            if (isChanged.test(name)) {
                archives.put(Names.archive(name), upload.file());
            }
        });
        if (archives.isEmpty()) {
            return Judgement.without(input(), List.of());
        }
        try {
            Deployment after = Importer.read(archives);
            if (publishes) {
                refuseUnfitForKafka(after);
            }
            Result result = withDrift(check(after, cast), after, cast);
            List<Finding> inherited = new ArrayList<>();
            Result own = hasPartners ? compare(after, result, cast, isChanged, inherited) : result;
            return new Judgement(own, inherited, Calls.pairs(after, result, cast.entries()));
        } catch (UnusableInputException e) {
            String reason = String.valueOf(e.getMessage());
            if (uploads.containsKey(Names.owner(reason)) && isChanged.test(Names.owner(reason))) {
                throw Refusal.unusable(reason);
            }
            return Judgement.without(input(), List.of(reason));
        }
    }

    /** Such an adaptation would never apply, so neither a waiver nor an override admits it. */
    private void refuseUnfitForKafka(Deployment deployment) throws UnusableInputException {
        for (String reason : Weaving.of(deployment).map(Weaving::unfitForKafka).orElse(List.of())) {
            if (uploads.containsKey(Names.owner(reason))) {
                throw Refusal.unusable(reason);
            }
        }
    }

    private Result withDrift(Result result, Deployment after, Cast cast) {
        if (after.origins().adaptations().isEmpty() || cast.members().isEmpty()) {
            return result;
        }
        try {
            List<Finding> findings = new ArrayList<>(result.findings());
            findings.addAll(Drift.between(
                    Importer.read(workspace.archives(cast.members().values())), after));
            return revise(result, findings, result.unfinished());
        } catch (UnusableInputException e) {
            // A state that cannot be read has no join points to compare with.
            return result;
        }
    }

    /** Sorts out what was there before. A limit that was reached is never inherited, since it could hide anything. */
    private Result compare(
            Deployment after, Result result, Cast cast, Predicate<String> isChanged, List<Finding> inherited) {
        List<Finding> counted = new ArrayList<>();
        List<Deployment.Unchecked> unchecked = new ArrayList<>();
        Set<String> known = new HashSet<>();
        try {
            Deployment before = Importer.read(workspace.archives(cast.members().values()));
            counted.addAll(Calls.lost(before, after, isChanged));
            unchecked.addAll(before.unchecked());
            if (result.findings().stream().anyMatch(finding -> finding.severity() != Severity.NOTE)) {
                check(before, cast).findings().forEach(finding -> known.add(Judgement.key(finding)));
            }
        } catch (UnusableInputException e) {
            // Nothing is known of a state that cannot be read, so every finding counts.
        }
        known.removeAll(charged);
        for (Finding finding : result.findings()) {
            if (finding.severity() != Severity.NOTE) {
                (known.contains(Judgement.key(finding)) ? inherited : counted).add(finding);
            } else if (isChanged.test(Names.owner(finding.position().file()))) {
                counted.add(finding);
            }
        }
        List<String> unfinished = new ArrayList<>(result.unfinished());
        for (Deployment.Unchecked part : unchecked) {
            String owner = Names.owner(part.position().file());
            if (!isChanged.test(owner) && unfinished.remove(Gate.unchecked(part))) {
                counted.add(new Finding(
                        "unchecked-partner",
                        "the live deployment " + owner + " is not wholly understood: " + part.reason(),
                        part.position(),
                        owner + " " + part.reason(),
                        List.of()));
            }
        }
        return revise(result, counted, unfinished);
    }

    private Result check(Deployment deployment, Cast cast) throws UnusableInputException {
        return Gate.check(input(), deployment, process -> cast.entries().contains(Names.owner(process)), false, limits);
    }

    static Result revise(Result result, List<Finding> findings, List<String> unfinished) {
        return Result.ofDeployment(result.input(), findings, unfinished, result.connections(), result.stats());
    }

    private String input() {
        return String.join(" ", change.names());
    }
}
