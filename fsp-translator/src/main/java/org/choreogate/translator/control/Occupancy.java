package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Tells whether an instance or an event handler is busy with others, or is only running out. One that is running out
 * ends by itself and disturbs nobody, so whatever needs its slot may wait for that without loss of behaviour.
 */
final class Occupancy {
    /** Beyond this many combinations, further slots count as busy, which can only cause a warning. */
    private static final int MOST_WAYS = 256;

    /** A pool grows past this only where its instances do overlap, and each receipt multiplies its ways. */
    private static final int MOST_SLOTS_WITH_RECEIPTS = 2;

    private Occupancy() {}

    /**
     * The ways in which the instance can be busy. Each ties a label to the states that show it. One that only has
     * messages to take which are there already is running out.
     */
    static List<Consumer<String>> ofInstance(Instance instance) {
        return ways(
                instance.strands,
                false,
                new BitSet(),
                instance.slot.pool().slots().size() <= MOST_SLOTS_WITH_RECEIPTS);
    }

    /** @param idle the states in which the handler's thread is free */
    static List<Consumer<String>> ofHandler(Strand handler, BitSet idle) {
        return ways(handler.family(), true, idle, false);
    }

    /** Whether copies of a thread could affect other processes or each other. */
    static boolean interferes(Strand strand) {
        return engages(strand, true);
    }

    /** The ways in which all slots are busy. */
    static List<Consumer<String>> all(List<List<Consumer<String>>> slots) {
        List<Consumer<String>> ways = List.of(label -> {});
        for (List<Consumer<String>> slot : slots) {
            if (ways.size() == 1 || ways.size() * slot.size() <= MOST_WAYS) {
                ways = ways.stream()
                        .flatMap(first -> slot.stream().map(first::andThen))
                        .toList();
            }
        }
        return ways;
    }

    private static List<Consumer<String>> ways(
            List<Strand> strands, boolean amongThreads, BitSet idleOfFirst, boolean heedsReceipts) {
        Map<Strand, BitSet> settled = new LinkedHashMap<>();
        List<Consumer<String>> busy = new ArrayList<>();
        // A fault or an exit that is still to come matters only to a copy that another process would miss.
        boolean disrupts = amongThreads && engages(strands.get(0), false);
        for (Strand strand : strands) {
            BitSet disrupting = disrupts ? strand.disrupting : new BitSet();
            BitSet idle = strand == strands.get(0) ? (BitSet) idleOfFirst.clone() : new BitSet();
            idle.set(Strand.REST);
            BitSet acting = sources(strand, engaging(strand, amongThreads));
            Map<Integer, Mailbox> receipts = heedsReceipts ? strand.receipts : Map.of();
            receipts.keySet().forEach(acting::clear);
            acting.or(disrupting);
            acting.andNot(idle);
            BitSet states = strand.leadingTo(idle, edge -> true);
            states.flip(0, strand.machine.states());
            states.and(strand.waiting);
            states.or(strand.leadingTo(acting, edge -> !idle.get(edge.from())));
            if (!states.isEmpty()) {
                busy.add(label -> strand.allow(label, states::get));
            }
            receipts.forEach((awaiting, mailbox) -> {
                if (!states.get(awaiting)) {
                    busy.add(label -> {
                        strand.allow(label, state -> state == awaiting);
                        mailbox.requireEmpty(label);
                    });
                }
            });
            BitSet still = sources(
                    strand, label -> strand.wired.contains(label) || (amongThreads && strand.shared.contains(label)));
            still.or(strand.waiting);
            still.or(disrupting);
            settled.put(strand, still);
        }
        Consumer<String> allSettled = label -> settled.forEach((strand, states) -> strand.allow(label, states::get));
        if (busy.size() > MOST_WAYS) {
            return List.of(allSettled.andThen(label -> strands.get(0).allow(label, state -> !idleOfFirst.get(state))));
        }
        return busy.stream().map(allSettled::andThen).toList();
    }

    private static BitSet sources(Strand strand, Predicate<String> labels) {
        BitSet states = new BitSet();
        for (int state = 0; state < strand.machine.states(); state++) {
            if (strand.machine.edges(state).stream()
                    .anyMatch(edge -> edge.from() != edge.to() && labels.test(edge.label()))) {
                states.set(state);
            }
        }
        return states;
    }

    private static Predicate<String> engaging(Strand strand, boolean amongThreads) {
        Set<String> labels = new HashSet<>(strand.wired);
        if (amongThreads) {
            labels.addAll(strand.shared);
        }
        for (Strand.Activation activation : strand.activations) {
            if (!labels.contains(activation.label()) && engages(activation.started(), amongThreads)) {
                labels.add(activation.label());
            }
        }
        return labels::contains;
    }

    private static boolean engages(Strand strand, boolean amongThreads) {
        return !strand.wired.isEmpty()
                || (amongThreads && !strand.shared.isEmpty())
                || strand.activations.stream().anyMatch(activation -> engages(activation.started(), amongThreads));
    }
}
