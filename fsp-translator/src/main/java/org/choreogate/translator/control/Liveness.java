package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.connector.Machine;
import org.choreogate.translator.data.Tracked;

/**
 * Resets each tracked value as soon as nothing can read it any more. Without that, finished branches would leave
 * their last values behind, and N of them would multiply the states by 2^N.
 */
final class Liveness {
    private final Instance instance;
    private final Map<String, Use> uses = new HashMap<>();

    /** The transitions with one label, in the first thread that has it. */
    private record Use(Strand strand, List<Machine.Edge> edges) {}

    Liveness(Instance instance) {
        this.instance = instance;
    }

    void forgetDeadValues() {
        List<Tracked> values = instance.data.finish();
        if (values.isEmpty()) {
            return;
        }
        for (Strand strand : instance.strands) {
            for (int state = 0; state < strand.machine.states(); state++) {
                for (Machine.Edge edge : strand.machine.edges(state)) {
                    Use use = uses.computeIfAbsent(edge.label(), key -> new Use(strand, new ArrayList<>(1)));
                    if (use.strand() == strand) {
                        use.edges().add(edge);
                    }
                }
            }
        }
        Set<Strand> serial = serialHandlers(values);
        for (Tracked value : values) {
            Map<Strand, Set<Integer>> accesses = accesses(value);
            markShared(value, accesses, serial);
            commonAncestor(accesses.keySet()).ifPresent(strand -> forget(value, strand, accesses.keySet()));
            value.forget(instance.lifecycle.end);
        }
    }

    private Use use(String label) {
        return Objects.requireNonNull(uses.get(label));
    }

    /**
     * The event handlers that touch the world in one step only, such as adding to a counter. Each run could as well
     * start just before that step and end just after it, so runs that overlap show nothing new.
     */
    private Set<Strand> serialHandlers(List<Tracked> values) {
        Map<Strand, Set<Integer>> steps = new HashMap<>();
        for (Tracked value : values) {
            accesses(value).forEach((strand, states) -> {
                if (strand.restarts && strand.machine != value.owner()) {
                    steps.computeIfAbsent(strand, key -> new HashSet<>()).addAll(states);
                }
            });
        }
        steps.entrySet().removeIf(entry -> entry.getValue().size() > 1 || !isPlain(entry.getKey()));
        return steps.keySet();
    }

    private static boolean isPlain(Strand handler) {
        return !Occupancy.interferes(handler)
                && handler.activations.isEmpty()
                && handler.loopTests.isEmpty()
                && handler.disrupting.isEmpty();
    }

    /** The states from which each thread reads or writes the value. */
    private Map<Strand, Set<Integer>> accesses(Tracked value) {
        Map<Strand, Set<Integer>> accesses = new LinkedHashMap<>();
        Stream.concat(value.reads().stream(), value.writes().stream())
                .map(this::use)
                .forEach(use -> accesses.computeIfAbsent(use.strand(), key -> new HashSet<>())
                        .add(use.edges().get(0).from()));
        return accesses;
    }

    /** Copies of a thread can disturb each other through a value if each writes it and touches it more than once. */
    private void markShared(Tracked value, Map<Strand, Set<Integer>> accesses, Set<Strand> serial) {
        Set<Strand> racing = new HashSet<>();
        for (String label : value.writes()) {
            Strand strand = use(label).strand();
            boolean repeats = accesses.getOrDefault(strand, Set.of()).size() > 1;
            if (strand.machine != value.owner() && (repeats || value.reads().contains(label)) && value.isEverKnown()) {
                racing.add(strand);
            }
        }
        racing.removeAll(serial);
        Stream.concat(value.reads().stream(), value.writes().stream())
                .filter(label -> racing.contains(use(label).strand()))
                .forEach(label -> use(label).strand().shared.add(label));
    }

    private static Optional<Strand> commonAncestor(Set<Strand> strands) {
        List<Strand> common = null;
        for (Strand strand : strands) {
            if (common == null) {
                common = strand.lineage();
            } else {
                common.retainAll(strand.lineage());
            }
        }
        return common == null ? Optional.empty() : common.stream().findFirst();
    }

    private void forget(Tracked value, Strand strand, Set<Strand> accessors) {
        Set<String> reads = new LinkedHashSet<>(value.reads());
        for (Strand accessor : accessors) {
            for (Fork fork = accessor.fork; accessor != strand && fork != null; fork = fork.parent().fork) {
                if (fork.parent() == strand) {
                    reads.add(fork.join);
                    break;
                }
            }
        }
        BitSet reading = new BitSet();
        reads.forEach(label -> edges(strand, label).forEach(edge -> reading.set(edge.from())));
        BitSet live = strand.leadingTo(
                reading,
                edge -> !value.writes().contains(edge.label()) && !edge.label().equals(instance.lifecycle.end));
        Set<String> candidates = new LinkedHashSet<>(value.writes());
        live.stream().forEach(state -> strand.machine.edges(state).forEach(edge -> candidates.add(edge.label())));
        for (String label : candidates) {
            List<Machine.Edge> edges = edges(strand, label);
            if (!edges.isEmpty()
                    && edges.stream().allMatch(edge -> edge.to() != Machine.ERROR && !live.get(edge.to()))) {
                value.forget(label);
            }
        }
    }

    /** Broadcasts belong to several threads, and are looked up the slow way. */
    private List<Machine.Edge> edges(Strand strand, String label) {
        Use use = use(label);
        if (use.strand() == strand) {
            return use.edges();
        }
        return !strand.machine.knows(label)
                ? List.of()
                : IntStream.range(0, strand.machine.states())
                        .boxed()
                        .flatMap(state -> strand.machine.edges(state).stream())
                        .filter(edge -> edge.label().equals(label))
                        .toList();
    }
}
