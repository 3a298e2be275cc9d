package org.choreogate.gate.change;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Minimisation;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.gate.change.Outlook.Situation;
import org.choreogate.gate.party.Signal;
import org.choreogate.gate.result.Step;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a new protocol can stand in for an old one behind asynchronous ports. It plays every partner at once:
 * one that sends, however early, whatever the old version could still take, and takes whatever that could have sent.
 * At each point it knows all that either version may have done meanwhile, and {@link Harms} compares the two.
 */
final class Substitution {
    static final long MOST_SITUATIONS = 400_000;

    /** How many messages a partner sends ahead. Patient partners come first, since their runs read best. */
    private static final List<Integer> LEADS = List.of(1, 2, Integer.MAX_VALUE);

    private static final int MOST_UNANSWERED = 3;

    enum Coverage {
        /** The protocols are the same to every old partner. */
        SAME,
        EXACT,
        /** Runs in which many messages wait were left out. */
        BOUNDED,
        UNDECIDED
    }

    record Outcome(Coverage coverage, Optional<Harm> harm) {}

    /** @param unanswered for each request signal, as a character, how many the partner has open or has yet to answer */
    record Point(Set<Situation> before, Set<Situation> after, String unanswered, boolean isFirst) {
        boolean owesNothing() {
            return unanswered.chars().allMatch(count -> count == 0);
        }
    }

    private record Visit(Point point, @Nullable Visit previous, int signal) {}

    private final List<Signal> signals;
    private final Outlook before;
    private final Outlook after;
    private final int lead;

    /** For each signal of an operation that has a reply, the number of its request; else -1. */
    private final int[] requests;

    private Optional<Harm> harm = Optional.empty();

    private Substitution(Lts old, Lts now, List<Signal> signals, int lead) {
        this.signals = signals;
        this.lead = lead;
        before = new Outlook(old, signals);
        after = new Outlook(now, signals);
        before.shareRoom(after);
        requests = new int[signals.size()];
        Arrays.fill(requests, -1);
        for (int answer = 0; answer < requests.length; answer++) {
            Signal signal = signals.get(answer);
            if (!signal.isRequest()) {
                requests[answer] = signals.indexOf(
                        new Signal(signal.link(), signal.operation(), Step.Kind.REQUEST, !signal.inbound()));
                requests[requests[answer]] = requests[answer];
            }
        }
    }

    /** @param signals the partner's messages in either version; other messages in the protocols are other partners' */
    static Outcome of(Lts old, Lts now, List<Signal> signals, Limits limits) {
        if (areAlike(old, now, signals, limits)) {
            return new Outcome(Coverage.SAME, Optional.empty());
        }
        Coverage coverage = Coverage.UNDECIDED;
        Optional<Harm> risk = Optional.empty();
        for (int lead : LEADS) {
            Substitution substitution = new Substitution(old, now, signals, lead);
            boolean isComplete = substitution.explore();
            if (substitution.harm.filter(Harm::breaks).isPresent()) {
                return new Outcome(Coverage.EXACT, substitution.harm);
            }
            risk = risk.or(() -> substitution.harm);
            if (!isComplete) {
                break;
            }
            boolean isBounded = substitution.before.isBounded || substitution.after.isBounded;
            coverage = isBounded || lead < Integer.MAX_VALUE ? Coverage.BOUNDED : Coverage.EXACT;
        }
        return new Outcome(coverage, risk);
    }

    /** Whether the two are weakly bisimilar, but for requests that the old one never took and so no partner sends. */
    private static boolean areAlike(Lts old, Lts now, List<Signal> signals, Limits limits) {
        Lts.Builder blocker = new Lts.Builder("");
        blocker.addState("");
        signals.stream()
                .filter(signal -> signal.inbound() && signal.isRequest())
                .map(Signal::label)
                .filter(label -> !old.alphabet().contains(label))
                .forEach(blocker::action);
        return Minimisation.areEquivalent(
                old, Product.of("", new Network(List.of(now, blocker.build())), limits), limits);
    }

    /** Breadth first, until something breaks. False if there was too much to explore. */
    private boolean explore() {
        try {
            Point first = new Point(before.start(), after.start(), "\0".repeat(signals.size()), true);
            Set<Point> seen = new HashSet<>();
            Deque<Visit> open = new ArrayDeque<>(List.of(new Visit(first, null, -1)));
            while (!open.isEmpty() && harm.filter(Harm::breaks).isEmpty()) {
                Visit visit = open.remove();
                Optional<Harm> found = new Harms(signals, before, after, visit.point()).find(() -> history(visit));
                if (harm.isEmpty() || found.filter(Harm::breaks).isPresent()) {
                    harm = found;
                }
                for (int signal = 0; signal < signals.size(); signal++) {
                    Point next = move(visit.point(), signal).orElse(null);
                    if (next != null
                            && !next.before().isEmpty()
                            && !next.after().isEmpty()
                            && seen.add(next)) {
                        open.add(new Visit(next, visit, signal));
                    }
                }
            }
            return true;
        } catch (LimitReached e) {
            return false;
        }
    }

    private Optional<Point> move(Point point, int signal) {
        boolean isRequest = signals.get(signal).isRequest();
        boolean sends = signals.get(signal).inbound();
        char[] unanswered = point.unanswered().toCharArray();
        int request = requests[signal];
        if (request >= 0) {
            int most = signals.get(request).inbound() ? 1 : MOST_UNANSWERED;
            int count = unanswered[request] + (isRequest ? 1 : -1);
            if (count < 0 || count > most) {
                before.isBounded |= count > MOST_UNANSWERED
                        && before.waiting(point.before(), false).get(signal);
                return Optional.empty();
            }
            unanswered[request] = (char) count;
        }
        if (sends && !maySend(point, signal)) {
            return Optional.empty();
        }
        return Optional.of(new Point(
                sends ? before.afterSending(point.before(), signal) : before.afterTaking(point.before(), signal),
                sends ? after.afterSending(point.after(), signal) : after.afterTaking(point.after(), signal),
                new String(unanswered),
                false));
    }

    /** A provider may answer with whatever the old version could ever take, also if that has given up waiting. */
    private boolean maySend(Point point, int signal) {
        if (!signals.get(signal).isRequest()) {
            return before.everTakes(signal);
        }
        return point.before().stream()
                .anyMatch(situation -> before.mayTake(situation, signal)
                        && before.waiting(List.of(situation), true).cardinality() < lead);
    }

    private List<Signal> history(Visit last) {
        Deque<Signal> history = new ArrayDeque<>();
        for (Visit visit = last; visit.previous() != null; visit = visit.previous()) {
            history.addFirst(signals.get(visit.signal()));
        }
        return List.copyOf(history);
    }
}
