package org.choreogate.checker.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;

/** A breadth-first search of the whole graph. */
final class Plain {
    record Step(int action, int target) {}

    final Tables tables;
    final List<List<Integer>> states = new ArrayList<>();
    final List<List<Step>> steps = new ArrayList<>();
    final List<Witness> witnesses = new ArrayList<>();
    private final List<Step> parents = new ArrayList<>();
    private final Map<List<Integer>, Integer> numbers = new HashMap<>();
    private final Set<String> possible = new TreeSet<>();
    private final Set<Object> seen = new HashSet<>();
    private long transitions;

    Plain(Network network) {
        tables = new Tables(network);
    }

    void explore(Question question, Priority priority, Limits limits) {
        Cursor cursor = new Cursor(tables);
        add(Arrays.stream(cursor.places).boxed().toList(), new Step(-1, -1));
        for (int state = 0; state < states.size(); state++) {
            limits.tick(1);
            if (states.size() > limits.states()) {
                throw new LimitReached(Limit.STATES);
            }
            List<Integer> places = states.get(state);
            for (int component = 0; component < tables.size(); component++) {
                cursor.move(component, places.get(component));
            }
            List<Integer> enabled = new ArrayList<>();
            for (int action = cursor.newest(); action != Cursor.NONE; action = cursor.older(action)) {
                enabled.add(action);
            }
            Collections.sort(enabled);
            List<Integer> favoured = enabled.stream()
                    .filter(action ->
                            (tables.labels[action] != null && priority.labels().contains(tables.labels[action]))
                                    == priority.high())
                    .toList();
            Set<Step> out = new LinkedHashSet<>();
            for (int action : favoured.isEmpty() ? enabled : favoured) {
                String label = tables.labels[action];
                if (label != null && possible.add(label) && question.watched().contains(label)) {
                    witnesses.add(new Witness.Occurrence(run(state, action)));
                }
                List<List<Integer>> targets = List.of(places);
                for (int component : tables.participants[action]) {
                    int first = tables.find(places.get(component), action);
                    List<List<Integer>> next = new ArrayList<>();
                    for (int edge = first; edge < tables.endOfAction(places.get(component), first); edge++) {
                        if (tables.edgeTarget[edge] == Lts.ERROR) {
                            out.add(new Step(action, Lts.ERROR));
                            if (question.errors() && seen.add(List.of(action, component))) {
                                witnesses.add(new Witness.Failure(run(state, action), component));
                            }
                            continue;
                        }
                        for (List<Integer> target : targets) {
                            List<Integer> copy = new ArrayList<>(target);
                            copy.set(component, tables.edgeTarget[edge]);
                            next.add(copy);
                        }
                    }
                    targets = next;
                }
                for (List<Integer> target : targets) {
                    out.add(new Step(action, add(target, new Step(action, state))));
                }
            }
            steps.add(List.copyOf(out));
            transitions += out.size();
            if (out.isEmpty() && !isEnd(state) && seen.addAll(places)) {
                witnesses.add(new Witness.Deadlock(run(state, -1)));
            }
        }
    }

    boolean isEnd(int state) {
        return IntStream.range(0, tables.size())
                .allMatch(index -> tables.isEnd(index, states.get(state).get(index)));
    }

    private int add(List<Integer> places, Step parent) {
        return numbers.computeIfAbsent(places, key -> {
            states.add(places);
            parents.add(parent);
            return states.size() - 1;
        });
    }

    private Witness.Run run(int state, int last) {
        List<String> labels = new ArrayList<>();
        for (Step step = new Step(last, state); step.target() >= 0; step = parents.get(step.target())) {
            if (step.action() >= 0 && tables.labels[step.action()] != null) {
                labels.add(tables.labels[step.action()]);
            }
        }
        Collections.reverse(labels);
        return new Witness.Run(
                labels,
                IntStream.range(0, tables.size())
                        .mapToObj(index -> states.get(state).get(index) - tables.firstPlace[index])
                        .toList());
    }

    Outcome answer(Question question, Limits limits) {
        Optional<Limit> stop = Optional.empty();
        try {
            explore(question, Priority.NONE, limits);
            starvations(question);
        } catch (LimitReached reached) {
            stop = Optional.of(reached.limit());
        } catch (OutOfMemoryError error) {
            numbers.clear();
            stop = Optional.of(Limit.MEMORY);
        }
        return new Outcome(
                witnesses, stop, states.size(), transitions, stop.isEmpty() ? Optional.of(possible) : Optional.empty());
    }

    private void starvations(Question question) {
        int[][] successors = steps.stream()
                .map(out -> out.stream()
                        .mapToInt(Step::target)
                        .filter(target -> target >= 0)
                        .toArray())
                .toArray(int[][]::new);
        int[] component = StrongComponents.of(successors);
        BitSet open = new BitSet();
        Map<Integer, Set<String>> recurring = new LinkedHashMap<>();
        Map<Integer, Integer> entry = new HashMap<>();
        for (int state = 0; state < successors.length; state++) {
            entry.putIfAbsent(component[state], state);
            for (Step step : steps.get(state)) {
                if (step.target() < 0 || component[step.target()] != component[state]) {
                    open.set(component[state]);
                }
                Set<String> labels = recurring.computeIfAbsent(component[state], key -> new TreeSet<>());
                Optional.ofNullable(tables.labels[step.action()]).ifPresent(labels::add);
            }
        }
        recurring.forEach((number, labels) -> new TreeMap<>(question.progress()).forEach((name, wanted) -> {
            if (!open.get(number) && Collections.disjoint(labels, wanted) && seen.add(List.of(name, labels))) {
                witnesses.add(new Witness.Starvation(run(entry.getOrDefault(number, 0), -1), name, labels));
            }
        }));
    }
}
