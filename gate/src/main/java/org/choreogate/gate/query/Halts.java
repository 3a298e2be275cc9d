package org.choreogate.gate.query;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.choreogate.checker.ctl.Ctl;
import org.choreogate.checker.ctl.Subject;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.connector.Machine;
import org.choreogate.translator.map.SourceMap;
import org.choreogate.translator.map.Wait;

/**
 * Tells a conversation in which only endless services are left, with nothing to do, from one in a deadlock. Merging the
 * machines forgets their states, so each that matters here offers a step that stays in it.
 */
final class Halts {
    private final SourceMap map;

    /** By machine, the states in which it waits. */
    private final Map<String, Map<Integer, Wait>> waits = new LinkedHashMap<>();

    /** By instance, those from which it takes work as a service. */
    private final Map<Integer, Set<Integer>> suppliers = new HashMap<>();

    /** By machine and label, the states that offer it. */
    private final Map<String, Map<String, IntPredicate>> offers = new HashMap<>();

    Halts(SourceMap map, Network network) {
        this.map = map;
        for (Lts lts : network.components()) {
            Map<Integer, Wait> own = waits.computeIfAbsent(lts.name(), key -> new LinkedHashMap<>());
            IntStream.range(0, lts.states())
                    .map(state -> Machine.stateOf(lts.stateName(state)))
                    .forEach(state ->
                            map.waitAt(new Wait.Spot(lts.name(), state)).ifPresent(wait -> own.put(state, wait)));
            own.values().stream()
                    .filter(wait -> wait.kind() == Wait.Kind.SERVICE)
                    .forEach(wait -> suppliers
                            .computeIfAbsent(wait.instance(), key -> new HashSet<>())
                            .addAll(wait.suppliers()));
        }
    }

    boolean hasServices() {
        return !suppliers.isEmpty();
    }

    /** The subject with those steps. Its network holds the conversation's machines. */
    Subject toldApart(Subject subject) {
        Map<String, Subject.Effect> effects = new HashMap<>(subject.effects());
        waits.forEach((machine, own) -> own.forEach((state, wait) -> {
            String life = map.life(wait.instance());
            if (waits.containsKey(life)) {
                String label = "halt of " + machine + " at " + state;
                boolean isIdle = wait.kind() == Wait.Kind.SERVICE && !suppliesItself(wait.instance());
                effects.put(label, Subject.Effect.halting(isIdle ? Vocabulary.SERVING : Ctl.DEADLOCK));
                offer(machine, label, state::equals);
                offer(life, label, age -> age != 0);
            }
        }));
        map.requests().forEach(request -> {
            String label = "halt with " + request.machine();
            effects.put(label, Subject.Effect.halting(Ctl.DEADLOCK));
            offer(request.machine(), label, state -> state != 0);
        });
        return new Subject(
                new Network(subject.network().components().stream()
                        .map(this::offering)
                        .toList()),
                effects,
                subject.watchers());
    }

    /** Services that wait for each other are in a deadlock. */
    private boolean suppliesItself(int instance) {
        Set<Integer> seen = new HashSet<>();
        Deque<Integer> next = new ArrayDeque<>(List.of(instance));
        while (!next.isEmpty()) {
            suppliers.getOrDefault(next.remove(), Set.of()).stream()
                    .filter(seen::add)
                    .forEach(next::add);
        }
        return seen.contains(instance);
    }

    private void offer(String machine, String label, IntPredicate states) {
        offers.computeIfAbsent(machine, key -> new LinkedHashMap<>()).merge(label, states, IntPredicate::and);
    }

    private Lts offering(Lts lts) {
        Map<String, IntPredicate> own = offers.get(lts.name());
        if (own == null) {
            return lts;
        }
        Lts.Builder copy = new Lts.Builder(lts.name());
        lts.alphabet().forEach(copy::action);
        own.keySet().forEach(copy::action);
        for (int old = 0; old < lts.states(); old++) {
            int state = copy.addState(lts.stateName(old));
            if (lts.isEnd(state)) {
                copy.markEnd(state);
            }
            for (int edge = lts.first(state); edge < lts.first(state + 1); edge++) {
                copy.addTransition(state, lts.action(edge), lts.target(edge));
            }
            own.forEach((label, states) -> {
                if (states.test(Machine.stateOf(lts.stateName(state)))) {
                    copy.addTransition(state, copy.action(label), state);
                }
            });
        }
        return copy.build();
    }
}
