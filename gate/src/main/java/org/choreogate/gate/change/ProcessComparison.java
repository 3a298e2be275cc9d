package org.choreogate.gate.change;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.rules.wire.InterfaceChanges;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.gate.change.Pairing.Pair;
import org.choreogate.gate.party.Protocols;
import org.choreogate.gate.party.Signal;
import org.choreogate.gate.party.Use;
import org.choreogate.gate.result.Change.Effect;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.plan.ModelTooLarge;

/** Compares the two versions of one process: operations first, then schemas, then the order of messages. */
final class ProcessComparison {
    /** A verdict is worth more work than a picture. */
    private static final int EFFORT = 50;

    private final Comparison comparison;
    private final Ledger ledger;
    private final BpelProcess old;
    private final BpelProcess now;
    private final Map<String, String> newLinks;

    /** By partner and operation. Such a fault shows in the order of messages too, and is reported once. */
    private final Set<List<String>> newFaults = new HashSet<>();

    ProcessComparison(Comparison comparison, BpelProcess old, BpelProcess now) {
        this.comparison = comparison;
        this.ledger = comparison.ledger;
        this.old = old;
        this.now = now;
        newLinks = Succession.ofLinks(old, now);
    }

    void run() {
        List<Pair> comparable = new ArrayList<>();
        for (Pair pair : new Pairing(comparison, old, now, newLinks).pairs()) {
            if (compareOperations(pair)) {
                comparable.add(pair);
            }
        }
        try {
            compareOrders(comparable);
        } catch (ModelTooLarge | LimitReached e) {
            comparable.forEach(this::giveUp);
        }
    }

    /** Whether the operations still fit, so that their order is worth comparing. */
    private boolean compareOperations(Pair pair) {
        Ledger.Subject subject = pair.subject();
        Collection<Use> former = pair.before().values();
        if (pair.after().isEmpty()
                && former.stream().noneMatch(Use::starts)
                && !former.stream().allMatch(Use::provides)) {
            Use first =
                    former.stream().filter(use -> !use.provides()).findFirst().orElseThrow();
            ledger.add(subject, Effect.RISKY, first.name(), "no longer sends " + first.name() + " or anything else");
            return false;
        }
        boolean fits = true;
        for (Map.Entry<Pairing.Key, Use> entry : pair.before().entrySet()) {
            Use was = entry.getValue();
            Use is = pair.after().get(entry.getKey());
            if (is == null) {
                fits &= !was.provides();
                ledger.add(
                        subject,
                        was.provides() ? Effect.BREAKING : Effect.SAFE,
                        was.name(),
                        (was.provides() ? "no longer takes " : "no longer sends ") + was.name());
            } else if (was.operation().hasReply() != is.operation().hasReply()) {
                fits = false;
                String text = is.operation().hasReply() ? "now has a reply to " : "no longer has a reply to ";
                ledger.add(at(subject, is), Effect.BREAKING, was.name(), text + was.name());
            } else {
                compareMessages(at(subject, is), was, is);
                compareAdvice(at(subject, is), was, is);
            }
        }
        for (Map.Entry<Pairing.Key, Use> entry : pair.after().entrySet()) {
            Use is = entry.getValue();
            if (!pair.before().containsKey(entry.getKey())) {
                fits &= is.provides();
                ledger.add(
                        at(subject, is),
                        is.provides() ? Effect.SAFE : Effect.BREAKING,
                        is.name(),
                        is.provides()
                                ? "now also takes " + is.name()
                                : "now sends " + is.name() + ", which it never did");
            }
        }
        return fits && !pair.after().isEmpty();
    }

    private static Ledger.Subject at(Ledger.Subject subject, Use use) {
        return new Ledger.Subject(subject.process(), subject.partner(), use.position(), subject.gravest());
    }

    private void compareMessages(Ledger.Subject subject, Use was, Use is) {
        for (InterfaceChanges.Shift shift : comparison.interfaces.of(
                new InterfaceChanges.Side(old, was.link()),
                new InterfaceChanges.Side(now, is.link()),
                was.name(),
                was.provides())) {
            Effect effect =
                    switch (shift.impact()) {
                        case HARMLESS -> Effect.SAFE;
                        case BREAKING, NEW_FAULT -> Effect.BREAKING;
                        case UNKNOWN -> Effect.RISKY;
                        case UNDECIDED -> Effect.UNDECIDED;
                    };
            ledger.add(subject, effect, was.name(), shift.text());
            if (shift.impact() == InterfaceChanges.Impact.NEW_FAULT) {
                newFaults.add(List.of(subject.partner(), was.name()));
            }
        }
    }

    /** The processes are compared as written, so what advice does to a partner is not judged. */
    private void compareAdvice(Ledger.Subject subject, Use was, Use is) {
        List<Aspect> former = comparison.oldAdvice.at(old, was);
        List<Aspect> present = comparison.newAdvice.at(now, is);
        if (!former.stream()
                .map(Aspect::effect)
                .toList()
                .equals(present.stream().map(Aspect::effect).toList())) {
            String text = present.isEmpty()
                    ? "no longer has %s adapted on its way"
                    : former.isEmpty() ? "now has %s adapted on its way" : "now has %s adapted in another way";
            ledger.add(subject, is.isOpen() ? Effect.RISKY : Effect.SAFE, is.name(), text.formatted(is.name()));
        }
    }

    private void compareOrders(List<Pair> pairs) {
        if (pairs.isEmpty()) {
            return;
        }
        Protocols before = new Protocols(comparison.before, old);
        Protocols after = new Protocols(comparison.after, now);
        if (before.isSameAs(after)) {
            return;
        }
        before.rename(newLinks);
        Set<Signal> rivals = new LinkedHashSet<>(Rivals.of(now, comparison.newRoster.ties(now)));
        Rivals.of(old, comparison.oldRoster.ties(old)).forEach(signal -> rivals.add(signal.renamed(newLinks)));
        List<List<Signal>> views = pairs.stream().map(this::signals).toList();
        List<Optional<Lts>> newProtocols = after.seenBy(views, rivals, EFFORT, comparison.limits);
        List<Optional<Lts>> oldProtocols = before.seenBy(views, rivals, EFFORT, comparison.limits);
        for (int i = 0; i < pairs.size(); i++) {
            Optional<Lts> was = oldProtocols.get(i);
            Optional<Lts> is = newProtocols.get(i);
            if (was.isPresent() && is.isPresent()) {
                record(pairs.get(i), Substitution.of(was.get(), is.get(), views.get(i), comparison.limits));
            } else {
                giveUp(pairs.get(i));
            }
        }
    }

    /** Under the new names of the links. */
    private List<Signal> signals(Pair pair) {
        return Stream.concat(
                        pair.before().values().stream()
                                .flatMap(use -> use.signals().stream())
                                .map(signal -> signal.renamed(newLinks)),
                        pair.after().values().stream().flatMap(use -> use.signals().stream()))
                .distinct()
                .toList();
    }

    private void record(Pair pair, Substitution.Outcome outcome) {
        Ledger.Subject subject = pair.subject();
        String any = pair.after().values().iterator().next().name();
        outcome.harm()
                .filter(harm -> harm.cause().kind() != Step.Kind.FAULT
                        || !newFaults.contains(
                                List.of(subject.partner(), harm.cause().operation())))
                .ifPresent(harm -> ledger.add(
                        pair.after().values().stream()
                                .filter(use -> use.signals().contains(harm.cause()))
                                .findFirst()
                                .map(use -> at(subject, use))
                                .orElse(subject),
                        harm.breaks() ? Effect.BREAKING : Effect.RISKY,
                        harm.cause().operation(),
                        harm.text(),
                        harm.history()));
        if (outcome.coverage() == Substitution.Coverage.UNDECIDED) {
            giveUp(pair);
        } else if (outcome.coverage() != Substitution.Coverage.SAME
                && outcome.harm().isEmpty()) {
            ledger.add(subject, Effect.SAFE, any, "has another order of messages, which every old partner can follow");
            if (outcome.coverage() == Substitution.Coverage.BOUNDED) {
                ledger.addBound(subject, any);
            }
        }
    }

    private void giveUp(Pair pair) {
        ledger.add(
                pair.subject(), Effect.UNDECIDED, "", "has too many orders of messages to compare within the limits");
    }
}
