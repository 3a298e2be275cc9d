package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Minimisation;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.analysis.Relabelling;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * The traces of a network over some of its labels, as one deterministic system. A step into ERROR ends a trace. The
 * checker's {@code TraceProjection} gives the same for more networks, at several times the cost. This one makes only
 * merges that cannot grow and gives up early, since the monitor has {@link Views} to fall back on.
 */
final class Reduction {
    private static final int MOST_STATES = 100_000;
    private static final int MOST_REDUCED = 10_000;
    private static final int MOST_FOLDED = 5_000;

    private final Map<String, String> visible;
    private final Limits limits;
    /** How many parts have each label. */
    private final Map<String, Integer> users = new HashMap<>();

    private int marks;

    /** @param visible the name under which each label shows; the others are hidden */
    Reduction(Map<String, String> visible, Limits limits) {
        this.visible = visible;
        this.limits = limits.withStates(MOST_STATES);
    }

    /** @throws LimitReached if a product on the way is too large */
    Lts of(Network network) {
        List<Lts> parts = new ArrayList<>();
        network.components().forEach(part -> parts.add(Relabelling.withoutErrors(part, List.of(), Optional::of)));
        parts.forEach(part -> count(part, 1));
        parts.replaceAll(this::reduce);
        parts.sort(Comparator.comparingInt(Lts::states));
        for (int i = 0; i < parts.size(); ) {
            i = fold(parts, i) ? 0 : i + 1;
        }
        Lts whole = Product.of("", new Network(parts), limits);
        return determinise(Relabelling.of(whole, List.of(), this::name));
    }

    /** Sets of states grow with the system, so one that stays large after the cheap reduction is given up. */
    private Lts determinise(Lts lts) {
        Lts smaller = Minimisation.branching(lts, limits);
        if (smaller.states() > MOST_REDUCED) {
            throw new LimitReached(Limit.STATES);
        }
        return Determinisation.of(smaller, limits.withStates(MOST_REDUCED));
    }

    /**
     * Merges a part into one that takes part in all its shared steps, if there is one. Nothing else constrains that part,
     * so the merger cannot grow for want of its context, and it lets labels be hidden.
     */
    private boolean fold(List<Lts> parts, int index) {
        Lts part = parts.get(index);
        List<String> shared = part.alphabet().stream().filter(this::isShared).toList();
        for (int other = 0; other < parts.size(); other++) {
            Lts host = parts.get(other);
            if (other != index
                    && (long) host.states() * part.states() <= MOST_FOLDED
                    && host.alphabet().containsAll(shared)) {
                Lts merged = Product.of("", new Network(List.of(host, part)), limits);
                count(host, -1);
                count(part, -1);
                count(merged, 1);
                parts.set(other, reduce(merged));
                parts.remove(index);
                return true;
            }
        }
        return false;
    }

    private Optional<String> name(String label) {
        return Optional.ofNullable(label.contains("@") ? label.substring(0, label.indexOf('@')) : visible.get(label));
    }

    private void count(Lts part, int change) {
        part.alphabet().forEach(label -> users.merge(label, change, Integer::sum));
    }

    private boolean isShared(String label) {
        return users.getOrDefault(label, 0) > 1;
    }

    /** Hides what the part does alone, or gives it its name with a mark that keeps it from synchronising. */
    private Lts reduce(Lts part) {
        String mark = "@" + marks++;
        return determinise(Relabelling.of(
                part,
                List.of(),
                label -> isShared(label) ? Optional.of(label) : name(label).map(name -> name + mark)));
    }
}
