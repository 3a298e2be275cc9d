package org.choreogate.gate.change;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.choreogate.gate.change.Outlook.Situation;
import org.choreogate.gate.party.Signal;
import org.choreogate.gate.result.Step;

/** Compares where the two versions can come to rest, after a partner has sent and taken the same messages. */
final class Harms {
    private final List<Signal> signals;
    private final Outlook before;
    private final Outlook after;
    private final Substitution.Point point;
    private final List<Situation> oldRests;
    private final List<Situation> newRests;

    Harms(List<Signal> signals, Outlook before, Outlook after, Substitution.Point point) {
        this.signals = signals;
        this.before = before;
        this.after = after;
        this.point = point;
        oldRests = before.resting(point.before());
        newRests = after.resting(point.after());
    }

    /** The gravest, if there is any. */
    Optional<Harm> find(Supplier<List<Signal>> history) {
        List<Harm> found = new ArrayList<>();
        Report report = (breaks, text, cause) -> found.add(new Harm(breaks, text, cause, history.get()));
        newRests.forEach(rest -> standstill(rest, report));
        if (hasFailed(point.after()) && !hasFailed(point.before())) {
            report.add(true, "can go wrong in a way that it did not before", signals.get(0));
        }
        risks(report);
        return found.stream().filter(Harm::breaks).findFirst().or(() -> found.stream()
                .findFirst());
    }

    private interface Report {
        void add(boolean breaks, String text, Signal cause);
    }

    private static boolean hasFailed(Set<Situation> known) {
        return known.stream().anyMatch(situation -> situation.state() == Outlook.FAILED);
    }

    /**
     * A partner that still sends is never stuck, so it is enough to try two: the one that waits for all that the old
     * version could send and this rest has not, and the one that has ended.
     */
    private void standstill(Situation rest, Report report) {
        List<Signal> awaited = after.awaited(rest);
        if (awaited.isEmpty() && !after.awaitedOfOthers(rest).isEmpty()) {
            return;
        }
        BitSet sent = after.waiting(List.of(rest), false);
        BitSet expected = before.waiting(oldRests, false);
        expected.andNot(sent);
        if (!expected.isEmpty()
                && sufficedBefore(
                        rest, old -> before.waiting(List.of(old), false).intersects(expected))) {
            List<Signal> missing = signalsOf(expected);
            List<Signal> instead = signalsOf(sent).stream()
                    .filter(signal -> signal.kind() == Step.Kind.FAULT)
                    .toList();
            boolean isUntouched = point.isFirst() && after.hasEnded(rest) && sent.isEmpty();
            String text = !instead.isEmpty()
                    ? "may now send " + either(instead) + " where it always sent " + either(missing)
                    : after.hasEnded(rest)
                            ? "may now complete without sending " + either(missing)
                            : "may now wait for " + either(awaited) + " before it sends " + either(missing);
            report.add(!isUntouched, text, (instead.isEmpty() ? missing : instead).get(0));
        } else if (!after.hasEnded(rest) && point.owesNothing() && sufficedBefore(rest, before::hasEnded)) {
            report.add(true, "may now wait for " + either(awaited) + " where it used to complete", awaited.get(0));
        }
    }

    /**
     * Whether such a partner got on with the old version. Where that also waited for another partner, the other may
     * have ended the wait; it then ends the new wait too, if that takes the same messages.
     */
    private boolean sufficedBefore(Situation rest, Predicate<Situation> isFine) {
        for (Situation old : oldRests) {
            if (!isFine.test(old) && after.awaitedOfOthers(rest).containsAll(before.awaitedOfOthers(old))) {
                return false;
            }
        }
        return !oldRests.isEmpty();
    }

    private void risks(Report report) {
        BitSet unexpected = after.waiting(point.after(), false);
        unexpected.andNot(before.waiting(point.before(), false));
        for (Signal signal : signalsOf(unexpected)) {
            if (signal.kind() != Step.Kind.RESPONSE) {
                report.add(false, "may now send " + signal.phrase() + " at a point where it never did", signal);
            }
        }
        List<Situation> oldEnds = oldRests.stream().filter(before::hasEnded).toList();
        List<Situation> newEnds = newRests.stream().filter(after::hasEnded).toList();
        if (oldEnds.isEmpty() || !point.owesNothing()) {
            return;
        }
        BitSet left = after.waiting(newEnds, true);
        left.andNot(before.waiting(oldEnds, true));
        signalsOf(left).stream()
                .filter(Signal::isRequest)
                .forEach(signal -> report.add(false, "may now complete without taking " + signal.phrase(), signal));
        List<Signal> awaited = newRests.stream()
                .flatMap(rest -> after.awaited(rest).stream())
                .distinct()
                .toList();
        if (newEnds.isEmpty() && !awaited.isEmpty()) {
            report.add(false, "now always waits for " + either(awaited) + " where it could complete", awaited.get(0));
        }
    }

    private List<Signal> signalsOf(BitSet numbers) {
        return numbers.stream().mapToObj(signals::get).toList();
    }

    private static String either(List<Signal> signals) {
        return signals.stream().map(Signal::phrase).distinct().collect(Collectors.joining(" or "));
    }
}
