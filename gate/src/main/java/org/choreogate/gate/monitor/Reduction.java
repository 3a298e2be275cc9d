package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Product;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.jspecify.annotations.Nullable;

/** The traces of a network over some of its labels, as one deterministic system. A step into ERROR ends a trace. */
final class Reduction {
    private static final int MOST_DIRECT_STATES = 2_000;

    private final Map<String, String> visible;
    private final Limits limits;

    /** @param visible the name under which each label shows; the others are hidden */
    Reduction(Map<String, String> visible, Limits limits) {
        this.visible = visible;
        this.limits = limits;
    }

    /** @throws LimitReached if a product on the way is too large */
    Lts of(Network network) {
        List<Lts> parts = network.components().stream()
                .map(part -> rename(part, label -> label))
                .toList();
        try {
            return reduce(Product.of("", new Network(parts), limits.withStates(MOST_DIRECT_STATES)), label -> false);
        } catch (LimitReached e) {
            if (e.limit() != Limit.STATES) {
                throw e;
            }
            return stepwise(new ArrayList<>(parts));
        }
    }

    /** Adds one part at a time, and hides each label as soon as no part that is left has it. */
    private Lts stepwise(List<Lts> rest) {
        Map<String, Integer> users = new HashMap<>();
        rest.forEach(part -> part.alphabet().forEach(label -> users.merge(label, 1, Integer::sum)));
        rest.replaceAll(part -> Determinisation.of(
                rename(part, label -> visible.containsKey(label) || users.getOrDefault(label, 0) > 1 ? label : null),
                limits));
        Lts whole = null;
        while (!rest.isEmpty()) {
            Set<String> known = whole == null ? Set.of() : new HashSet<>(whole.alphabet());
            Lts part = Collections.max(
                    rest,
                    Comparator.<Lts>comparingDouble(candidate -> share(candidate, known))
                            .thenComparingInt(candidate -> candidate.alphabet().size()));
            rest.remove(part);
            part.alphabet().forEach(label -> users.merge(label, -1, Integer::sum));
            whole = reduce(
                    whole == null ? part : Product.of("", new Network(List.of(whole, part)), limits),
                    label -> users.getOrDefault(label, 0) > 0);
        }
        return Objects.requireNonNull(whole);
    }

    /** A part whose labels are mostly known only restricts what is there, and so is the best to add. */
    private static double share(Lts part, Set<String> known) {
        return (double) part.alphabet().stream().filter(known::contains).count()
                / Math.max(1, part.alphabet().size());
    }

    private Lts reduce(Lts lts, Predicate<String> isShared) {
        Set<String> shown = new HashSet<>(visible.values());
        return Determinisation.of(
                rename(lts, label -> isShared.test(label) || shown.contains(label) ? label : visible.get(label)),
                limits);
    }

    /** @param names gives null for a label to hide */
    private static Lts rename(Lts lts, Function<String, @Nullable String> names) {
        Lts.Builder renamed = new Lts.Builder(lts.name());
        int[] actions = lts.alphabet().stream()
                .map(names)
                .mapToInt(name -> name == null ? Lts.TAU : renamed.action(name))
                .toArray();
        for (int state = 0; state < lts.states(); state++) {
            renamed.addState("");
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                if (lts.target(edge) != Lts.ERROR) {
                    renamed.addTransition(
                            state, lts.action(edge) < 0 ? Lts.TAU : actions[lts.action(edge)], lts.target(edge));
                }
            }
        }
        return renamed.build();
    }
}
