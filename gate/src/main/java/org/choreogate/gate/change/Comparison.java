package org.choreogate.gate.change;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.rules.wire.InterfaceChanges;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.party.Adapted;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.party.Tie;
import org.choreogate.gate.party.Use;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Result;

/** Compares each process of a deployment with its old version, from the side of each old partner. */
public final class Comparison {
    final Deployment before;
    final Deployment after;
    final Roster oldRoster;
    final Roster newRoster;
    final InterfaceChanges interfaces;
    final Adapted oldAdvice;
    final Adapted newAdvice;
    final Limits limits;
    final Ledger ledger = new Ledger();

    private Comparison(Deployment before, Deployment after, Limits limits) throws UnusableInputException {
        this.before = before;
        this.after = after;
        this.limits = limits;
        oldRoster = new Roster(before);
        newRoster = new Roster(after);
        oldAdvice = new Adapted(before);
        newAdvice = new Adapted(after);
        interfaces = new InterfaceChanges(before.origins(), after.origins());
    }

    /** Adds the changes, and the findings that they make, to the result of checking the new deployment. */
    public static Result of(Deployment before, Deployment after, Result result, Limits limits)
            throws UnusableInputException {
        Comparison comparison = new Comparison(before, after, limits);
        Ledger ledger = comparison.ledger;
        Gate.unchecked(before).forEach(reason -> ledger.undecided.add("in the old version, " + reason));
        Map<BpelProcess, BpelProcess> successors = Succession.ofProcesses(before, after);
        for (BpelProcess old : before.processes()) {
            BpelProcess now = successors.get(old);
            if (now == null) {
                comparison.removed(old);
            } else {
                new ProcessComparison(comparison, old, now).run();
            }
        }
        Set<BpelProcess> kept = new HashSet<>(successors.values());
        after.processes().stream()
                .filter(process -> !kept.contains(process))
                .forEach(process ->
                        ledger.changes.add(new Change(process.toString(), "", Change.Effect.SAFE, "is new")));
        ledger.changes.sort(Comparator.comparing(Change::effect));
        return result.compared(ledger.changes, ledger.findings, ledger.undecided);
    }

    /** Those that could start it are broken, but for a process that has gone too or no longer sends to it. */
    private void removed(BpelProcess old) {
        ledger.changes.add(new Change(old.toString(), "", Change.Effect.SAFE, "is no longer in the deployment"));
        for (Tie tie : oldRoster.ties(old)) {
            Optional<Use> start = tie.uses().stream().filter(Use::starts).findFirst();
            if (start.isPresent() && !old.isAbstract() && (tie.isOpen() || isLeftCalling(tie.partner(), start.get()))) {
                ledger.add(
                        new Ledger.Subject(old.toString(), tie.partner(), old.position(), Change.Effect.BREAKING),
                        Change.Effect.BREAKING,
                        start.get().name(),
                        "is gone, and no longer takes " + start.get().name());
            }
        }
    }

    private boolean isLeftCalling(String process, Use start) {
        return after.processes().stream()
                .filter(candidate -> candidate.toString().equals(process))
                .flatMap(caller -> newRoster.ties(caller).stream())
                .flatMap(tie -> tie.uses().stream())
                .anyMatch(use -> use.isOpen() && !use.provides() && use.name().equals(start.name()));
    }
}
