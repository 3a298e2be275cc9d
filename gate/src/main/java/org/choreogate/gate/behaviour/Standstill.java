package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.choreogate.checker.analysis.Witness;
import org.choreogate.checker.lts.Lts;
import org.choreogate.translator.map.OpenRequest;
import org.choreogate.translator.map.Wait;
import org.jspecify.annotations.Nullable;

/** The end of a run after which a conversation cannot complete: who is stuck there, and because of whom. */
final class Standstill {
    private final Composed model;
    private final Witness.Run run;
    private final Set<String> recurring;
    private final List<Stuck> stuck = new ArrayList<>();
    private final Map<Integer, List<Stuck>> byInstance = new HashMap<>();
    private final Map<Integer, List<Stuck>> bySupplier = new HashMap<>();

    /** A thread that never moves again. */
    record Stuck(int component, Wait awaited) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Stuck same && same.component == component;
        }

        @Override
        public int hashCode() {
            return component;
        }
    }

    /**
     * @param roots one thread that waits for a party which is not stuck, or several that wait for each other
     * @param dependents the threads that wait for those, directly or not
     */
    record Cause(List<Stuck> roots, List<Stuck> dependents) {}

    /** @param recurring the labels that can still happen */
    Standstill(Composed model, Witness.Run run, Set<String> recurring) {
        this.model = model;
        this.run = run;
        this.recurring = recurring;
        for (int i = 0; i < model.network().components().size(); i++) {
            int component = i;
            Lts lts = model.network().components().get(i);
            model.map()
                    .waitAt(new Wait.Spot(lts.name(), model.stateOf(lts.name(), run)))
                    .filter(wait ->
                            exists(wait.instance()) && !moves(lts, run.states().get(component)))
                    .ifPresent(wait -> add(new Stuck(component, wait)));
        }
    }

    private void add(Stuck thread) {
        stuck.add(thread);
        byInstance
                .computeIfAbsent(thread.awaited().instance(), key -> new ArrayList<>())
                .add(thread);
        thread.awaited().suppliers().forEach(supplier -> bySupplier
                .computeIfAbsent(supplier, key -> new ArrayList<>())
                .add(thread));
    }

    private boolean moves(Lts lts, int state) {
        return IntStream.range(lts.first(state), lts.first(state + 1))
                .anyMatch(transition -> lts.target(transition) != state
                        && recurring.contains(lts.alphabet().get(lts.action(transition))));
    }

    Composed model() {
        return model;
    }

    Witness.Run run() {
        return run;
    }

    Set<String> recurring() {
        return recurring;
    }

    List<Stuck> stuck() {
        return stuck;
    }

    boolean exists(int instance) {
        return model.stateOf(model.map().life(instance), run) != 0;
    }

    /** The requests that have been taken and are never answered. */
    List<OpenRequest> unanswered() {
        return model.map().requests().stream()
                .filter(request -> model.stateOf(request.machine(), run) != 0
                        && Collections.disjoint(request.replies(), recurring))
                .toList();
    }

    List<Cause> causes() {
        List<Cause> causes = new ArrayList<>();
        Set<Stuck> explained = new HashSet<>();
        List<Stuck> roots =
                stuck.stream().filter(thread -> blocker(thread).isEmpty()).toList();
        explained.addAll(roots);
        roots.forEach(root -> causes.add(new Cause(List.of(root), dependents(List.of(root), explained))));
        for (Stuck thread : stuck) {
            if (!explained.contains(thread)) {
                List<Stuck> cycle = cycleFrom(thread);
                explained.addAll(cycle);
                causes.add(new Cause(cycle, dependents(cycle, explained)));
            }
        }
        return causes;
    }

    /** A stuck thread of an instance that could have ended the wait: if there is one, the thread that would send. */
    private Optional<Stuck> blocker(Stuck thread) {
        Wait wait = thread.awaited();
        List<Stuck> candidates = wait.suppliers().stream()
                .sorted()
                .flatMap(supplier -> byInstance.getOrDefault(supplier, List.of()).stream())
                .toList();
        return candidates.stream()
                .filter(other -> wait.senders()
                        .contains(model.network()
                                .components()
                                .get(other.component())
                                .name()))
                .findFirst()
                .or(() -> candidates.stream().findFirst());
    }

    private List<Stuck> cycleFrom(Stuck first) {
        Map<Stuck, Integer> places = new HashMap<>();
        List<Stuck> path = new ArrayList<>();
        Stuck thread = first;
        while (places.putIfAbsent(thread, path.size()) == null) {
            path.add(thread);
            thread = blocker(thread).orElseThrow();
        }
        List<Stuck> cycle = new ArrayList<>(path.subList(path.indexOf(thread), path.size()));
        Collections.rotate(cycle, -cycle.indexOf(Collections.min(cycle, Comparator.comparingInt(Stuck::component))));
        return cycle;
    }

    private List<Stuck> dependents(List<Stuck> roots, Set<Stuck> explained) {
        List<Stuck> all = new ArrayList<>(roots);
        for (int i = 0; i < all.size(); i++) {
            bySupplier.getOrDefault(all.get(i).awaited().instance(), List.of()).stream()
                    .filter(explained::add)
                    .forEach(all::add);
        }
        return all.subList(roots.size(), all.size());
    }
}
