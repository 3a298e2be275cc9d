package org.choreogate.gate.page;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Determinisation;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.gate.Batch;
import org.choreogate.gate.party.Protocols;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.party.Signal;
import org.choreogate.gate.party.Tie;
import org.choreogate.translator.plan.ModelTooLarge;

/** The order of messages on each tie, as the smallest deterministic machine. Each process is worked out once. */
final class Orders {
    private static final long MOST_STATES = 20_000;

    private final Deployment deployment;
    private final Roster roster;
    private final Limits limits;
    private final Map<BpelProcess, Map<String, Order>> known = new ConcurrentHashMap<>();

    /** @param signal as the process has it, without its link */
    record Step(int from, Signal signal, int to) {}

    enum Precision {
        EXACT,
        /** Runs with many rounds or handlers at once are left out. */
        BOUNDED,
        /** The links of flows are left out, since they were too entangled. */
        LOOSE
    }

    record Order(int states, List<Step> steps, BitSet ends, Precision precision) {}

    Orders(Deployment deployment, Roster roster, Limits limits) {
        this.deployment = deployment;
        this.roster = roster;
        this.limits = limits;
    }

    /** Works on all cores, on threads whose stacks hold the deepest process. */
    void prepare(Collection<Tie> ties) {
        ExecutorService pool =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), Batch::deepThread);
        try {
            ties.stream()
                    .map(Tie::process)
                    .distinct()
                    .filter(process -> !known.containsKey(process))
                    .map(process -> CompletableFuture.runAsync(() -> known.put(process, of(process)), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            pool.shutdownNow();
        }
    }

    /** Nothing if it is too large, or was not prepared. */
    Optional<Order> of(Tie tie) {
        return Optional.ofNullable(known.getOrDefault(tie.process(), Map.of()).get(tie.partner()));
    }

    private Map<String, Order> of(BpelProcess process) {
        List<Tie> ties = roster.ties(process);
        Map<String, Order> orders = new HashMap<>();
        try {
            Protocols protocols = new Protocols(deployment, process);
            add(protocols, ties, false, orders);
            if (orders.size() < ties.size() && protocols.ignoreLinks()) {
                add(
                        protocols,
                        ties.stream()
                                .filter(tie -> !orders.containsKey(tie.partner()))
                                .toList(),
                        true,
                        orders);
            }
        } catch (ModelTooLarge | LimitReached e) {
            return orders;
        }
        return orders;
    }

    private void add(Protocols protocols, List<Tie> ties, boolean isLoose, Map<String, Order> orders) {
        List<Optional<Lts>> seen =
                protocols.seenBy(ties.stream().map(Tie::signals).toList(), List.of(), 1, limits);
        for (int i = 0; i < ties.size(); i++) {
            Tie tie = ties.get(i);
            seen.get(i)
                    .flatMap(protocol -> order(protocol, tie, isLoose))
                    .ifPresent(order -> orders.put(tie.partner(), order));
        }
    }

    private Optional<Order> order(Lts protocol, Tie tie, boolean isLoose) {
        Map<String, Signal> signals = new HashMap<>();
        tie.signals().forEach(signal -> signals.put(signal.label(), signal));
        Lts.Builder messages = new Lts.Builder("");
        boolean isBounded = false;
        for (int state = 0; state < protocol.states(); state++) {
            messages.addState("");
            for (int edge = protocol.first(state); edge < protocol.first(state + 1); edge++) {
                int action = protocol.action(edge);
                String label = action == Lts.TAU ? "" : protocol.alphabet().get(action);
                if (action == Lts.TAU || signals.containsKey(label)) {
                    messages.addTransition(
                            state, action == Lts.TAU ? action : messages.action(label), protocol.target(edge));
                } else if (label.equals(Protocols.COMPLETE)) {
                    messages.markEnd(state);
                }
                isBounded |= label.equals(Protocols.BOUND);
            }
        }
        try {
            return Optional.of(numbered(
                    Determinisation.of(messages.build(), limits.withStates(MOST_STATES)),
                    tie,
                    isLoose ? Precision.LOOSE : isBounded ? Precision.BOUNDED : Precision.EXACT));
        } catch (LimitReached e) {
            return Optional.empty();
        }
    }

    /** Breadth first and in the order of the tie's signals, so that equal orders are equal records. */
    private static Order numbered(Lts minimal, Tie tie, Precision precision) {
        List<Integer> states = new ArrayList<>(List.of(0));
        Map<Integer, Integer> numbers = new HashMap<>(Map.of(0, 0));
        List<Step> steps = new ArrayList<>();
        BitSet ends = new BitSet();
        List<Signal> signals = tie.signals();
        List<Integer> actions = signals.stream()
                .map(signal -> minimal.alphabet().indexOf(signal.label()))
                .toList();
        for (int from = 0; from < states.size(); from++) {
            ends.set(from, minimal.isEnd(states.get(from)));
            for (int i = 0; i < signals.size(); i++) {
                int edge = actions.get(i) < 0 ? -1 : minimal.graph().find(states.get(from), actions.get(i));
                if (edge >= 0) {
                    int to = numbers.computeIfAbsent(minimal.target(edge), target -> {
                        states.add(target);
                        return states.size() - 1;
                    });
                    steps.add(new Step(
                            from, signals.get(i).renamed(Map.of(signals.get(i).link(), "")), to));
                }
            }
        }
        return new Order(states.size(), steps, ends, precision);
    }
}
