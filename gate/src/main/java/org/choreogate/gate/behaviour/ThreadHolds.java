package org.choreogate.gate.behaviour;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.choreogate.bpel.model.Host;
import org.choreogate.checker.analysis.Question;
import org.choreogate.checker.analysis.Search;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.ThreadPools;
import org.choreogate.translator.map.BlockingCall;
import org.choreogate.translator.plan.ModelTooLarge;

/** Finds the ways in which one conversation can hold threads and be unable to go on without another. */
final class ThreadHolds {
    private static final int MOST_HOSTS = 8;
    private static final long MOST_TRANSITIONS = 5_000_000;

    /**
     * @param origin the host whose number of concurrent conversations this one counts against
     * @param held the threads that it holds on each host
     * @param full the hosts of which it needs a thread to go on
     */
    record Hold(String conversation, Host origin, Map<Host, Integer> held, Set<Host> full, Story story) {}

    private final Composed model;
    private final Map<String, Host> placement;
    private final List<Host> hosts;
    private final List<BlockingCall> calls;

    /** @param placement the host of each process that has one */
    ThreadHolds(Composed model, Map<String, Host> placement) {
        this.model = model;
        this.placement = placement;
        hosts = model.map().instances().values().stream()
                .map(process -> placement.get(process.toString()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        calls = model.map().blockingCalls().stream()
                .filter(call -> placement.containsKey(call.process()))
                .toList();
    }

    /** Each search shows some of the loads, and the next is told to pass over those. */
    List<Hold> search(UserRules.Searcher searcher) {
        if (calls.isEmpty()) {
            return List.of();
        }
        double loads = hosts.stream()
                .mapToDouble(host -> 2.0
                        * (1
                                + calls.stream()
                                        .filter(call -> host.equals(placement.get(call.process())))
                                        .count()))
                .reduce(1, (product, factor) -> product * factor);
        if (hosts.size() > MOST_HOSTS || loads * calls.size() > MOST_TRANSITIONS) {
            throw new ModelTooLarge("its calls hold threads of too many hosts");
        }
        Map<ThreadPools.Load, Hold> holds = new LinkedHashMap<>();
        for (int known = -1; holds.size() > known; ) {
            known = holds.size();
            Assembly assembly = new Assembly("_THREADS");
            ThreadPools pools = pools(assembly, Set.copyOf(holds.keySet()));
            Composed watched = model.with(assembly.finish().toFsp());
            for (Witness witness : searcher.search(
                            limits -> Search.reduced(watched.network(), Question.DEADLOCKS, limits))
                    .witnesses()) {
                ThreadPools.Load load = pools.loadAt(watched.stateOf(pools.name(), witness.run()));
                if (load.full() != 0) {
                    holds.computeIfAbsent(
                            load,
                            key -> hold(
                                    load,
                                    watched.story(witness.run())
                                            .of(
                                                    List.of(watched.component(pools.name())
                                                            .orElseThrow()),
                                                    Set.of(),
                                                    event -> false)));
                }
            }
        }
        return List.copyOf(holds.values());
    }

    private ThreadPools pools(Assembly assembly, Set<ThreadPools.Load> known) {
        ThreadPools pools = new ThreadPools(assembly, hosts.size(), known);
        Predicate<String> live = model.conversation().mayHappen();
        for (BlockingCall call : calls) {
            pools.addCall(
                    hosts.indexOf(placement.get(call.process())),
                    call.begins().stream().filter(live).toList(),
                    call.ends().stream().filter(live).toList());
        }
        model.map().resumptions().forEach((label, process) -> {
            if (placement.containsKey(process) && live.test(label)) {
                pools.need(label, hosts.indexOf(placement.get(process)));
            }
        });
        return pools;
    }

    private Hold hold(ThreadPools.Load load, Story story) {
        Map<Host, Integer> held = new LinkedHashMap<>();
        Set<Host> full = new LinkedHashSet<>();
        for (int i = 0; i < hosts.size(); i++) {
            held.put(hosts.get(i), load.held().get(i));
            if ((load.full() & (1 << i)) != 0) {
                full.add(hosts.get(i));
            }
        }
        return new Hold(model.conversation().entries().name(), hosts.get(0), held, full, story);
    }
}
