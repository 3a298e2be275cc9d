package org.choreogate.checker.analysis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/**
 * The traces of a network over a few of its labels. Neighbours are composed two at a time, and each result is made
 * deterministic and minimal over the labels that the rest can still see, so the whole product is seldom built.
 */
public final class TraceProjection {
    private static final long FIRST_CAP = 2_000;
    private static final int GROWTH = 8;
    /** A label that more parts share is no sign that two of them belong together. */
    private static final int MOST_SHARERS = 6;

    private final Set<String> visible;
    private final Limits limits;
    private final Map<Integer, Lts> parts = new TreeMap<>();
    private final Map<String, Set<Integer>> users = new HashMap<>();
    private final PriorityQueue<Pair> pairs = new PriorityQueue<>(
            Comparator.comparingDouble(Pair::cost).thenComparingInt(Pair::one).thenComparingInt(Pair::other));
    private int numbers;

    private record Pair(int one, int other, double cost) {}

    private TraceProjection(Set<String> visible, Limits limits) {
        this.visible = visible;
        this.limits = limits;
    }

    /**
     * A run that would go to {@code ERROR} stops before that step.
     *
     * @param actions the action that each visible label becomes; several may become the same
     * @param alphabet the labels of the result, by action
     * @throws LimitReached if a limit stops it
     */
    public static Lts of(Network network, Map<String, Integer> actions, List<String> alphabet, Limits limits) {
        TraceProjection projection = new TraceProjection(actions.keySet(), limits);
        network.components().forEach(lts -> projection.add(Relabelling.withoutErrors(lts, List.of(), Optional::of)));
        return Determinisation.of(
                Relabelling.of(projection.compose(), alphabet, label -> Optional.ofNullable(actions.get(label))
                        .map(alphabet::get)),
                limits);
    }

    private Lts compose() {
        for (long cap = FIRST_CAP; ; cap *= GROWTH) {
            Optional<Lts> whole = merged(List.copyOf(parts.keySet()), cap);
            if (whole.isPresent()) {
                return whole.get();
            } else if (cap > limits.states()) {
                throw new LimitReached(Limit.STATES);
            }
            parts.keySet().forEach(this::offerPairs);
            while (!pairs.isEmpty() && parts.size() > 2) {
                Pair pair = pairs.remove();
                List<Integer> members = List.of(pair.one(), pair.other());
                if (parts.keySet().containsAll(members)) {
                    merged(members, cap).ifPresent(lts -> {
                        members.forEach(this::remove);
                        offerPairs(add(lts));
                    });
                }
            }
            pairs.clear();
        }
    }

    private int add(Lts lts) {
        parts.put(numbers, lts);
        lts.alphabet().forEach(label -> users.computeIfAbsent(label, key -> new TreeSet<>())
                .add(numbers));
        return numbers++;
    }

    private void remove(int part) {
        part(part).alphabet().forEach(label -> usersOf(label).remove(part));
        parts.remove(part);
    }

    private Lts part(int number) {
        return Objects.requireNonNull(parts.get(number));
    }

    private Set<Integer> usersOf(String label) {
        return users.getOrDefault(label, Set.of());
    }

    /** Small parts that have most of their labels in common go first. */
    private void offerPairs(int part) {
        Lts own = part(part);
        Map<Integer, Integer> shared = new TreeMap<>();
        own.alphabet().stream()
                .map(this::usersOf)
                .filter(sharers -> sharers.size() <= MOST_SHARERS)
                .forEach(sharers -> sharers.forEach(other -> shared.merge(other, 1, Integer::sum)));
        shared.remove(part);
        shared.forEach((number, count) -> {
            Lts other = part(number);
            double unshared = own.alphabet().size() + other.alphabet().size() - 2.0 * count;
            pairs.add(new Pair(part, number, (double) own.states() * other.states() * (unshared + 1) / count));
        });
    }

    private Optional<Lts> merged(List<Integer> members, long cap) {
        Limits capped = limits.withStates(cap);
        return LimitReached.unlessTooLarge(() -> {
            Lts product =
                    Product.of("", new Network(members.stream().map(this::part).toList()), capped);
            Set<Integer> inside = Set.copyOf(members);
            Predicate<String> isKept = label -> visible.contains(label) || !inside.containsAll(usersOf(label));
            return Determinisation.of(
                    Relabelling.of(
                            product, List.of(), label -> Optional.of(label).filter(isKept)),
                    capped);
        });
    }
}
