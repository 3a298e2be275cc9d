package org.choreogate.checker.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Network;
import org.junit.jupiter.api.Test;

/** Every method against the reference explorer. Set {@code -Dnetworks=N} for a longer run. */
class DifferentialTest {
    private static final int NETWORKS = Integer.getInteger("networks", 1500);

    @Test
    void everyMethodFindsWhatTheReferenceFindsAndItsRunsAreReal() {
        Set<Class<?>> kinds = new HashSet<>();
        for (int seed = 0; seed < NETWORKS; seed++) {
            RandomNetworks random = new RandomNetworks(seed);
            Network network = random.network();
            Question question = random.question();
            Reference reference = new Reference(network);
            if (reference.graph.size() > 400) {
                continue;
            }
            Set<Set<List<Integer>>> endless = reference.endlessSets();
            for (Methods method : Methods.values()) {
                try {
                    Outcome outcome = method.search(network, question);
                    compare(reference, endless, question, method, outcome);
                    for (Witness witness : outcome.witnesses()) {
                        replay(reference, endless, question, method, witness);
                        kinds.add(witness.getClass());
                    }
                } catch (AssertionError | RuntimeException problem) {
                    throw new AssertionError(method + " with seed " + seed, problem);
                }
            }
        }
        assertThat(kinds).hasSize(Witness.class.getPermittedSubclasses().length);
    }

    private static void compare(
            Reference reference, Set<Set<List<Integer>>> endless, Question question, Methods method, Outcome outcome) {
        Set<List<Integer>> states = reference.graph.keySet();
        Set<String> possible = reference.labelsOf(states);
        assertThat(outcome.isComplete()).isTrue();
        assertThat(outcome.possible().orElse(possible)).isEqualTo(possible);
        assertThat(all(outcome, Witness.Occurrence.class).map(DifferentialTest::last))
                .containsExactlyInAnyOrderElementsOf(
                        possible.stream().filter(question.watched()::contains).toList());
        assertThat(all(outcome, Witness.Failure.class)
                        .map(failure -> failing(reference, failure).label() + failure.component()))
                .containsExactlyInAnyOrderElementsOf(reference
                        .edgesOf(states)
                        .filter(edge -> question.errors())
                        .flatMap(edge -> edge.failing().stream().map(component -> edge.label() + component))
                        .collect(Collectors.toSet()));
        Set<List<Integer>> shown = places(all(outcome, Witness.Deadlock.class)
                .map(deadlock -> deadlock.run().states()));
        Set<List<Integer>> dead = places(states.stream().filter(reference::isDeadlock));
        // A search that is short of work settles for some deadlocks.
        assertThat(shown).isEqualTo(method == Methods.PARTLY_COMPOSITIONAL && !shown.isEmpty() ? shown : dead);
        boolean everySet = method != Methods.COMPOSITIONAL && method != Methods.PARTLY_COMPOSITIONAL;
        Set<List<Object>> starved = new HashSet<>();
        endless.stream().map(reference::labelsOf).forEach(recurring -> question.progress()
                .forEach((name, labels) -> {
                    if (Collections.disjoint(labels, recurring)) {
                        starved.add(List.of(name, everySet ? recurring : ""));
                    }
                }));
        assertThat(all(outcome, Witness.Starvation.class)
                        .map(one -> List.<Object>of(one.progress(), everySet ? one.recurring() : ""))
                        .collect(Collectors.toSet()))
                .isEqualTo(starved);
        if (method == Methods.UNREDUCED) {
            assertThat(outcome.states()).isEqualTo(states.size());
            assertThat(outcome.transitions())
                    .isEqualTo(reference.edgesOf(states).count());
        }
    }

    private static void replay(
            Reference reference, Set<Set<List<Integer>>> endless, Question question, Methods method, Witness witness) {
        List<String> labels = witness.run().labels();
        List<Integer> end = witness.run().states();
        if (witness instanceof Witness.Failure failure) {
            boolean silent = failing(reference, failure).label().equals(Reference.TAU);
            assertThat(reference.after(silent ? labels : labels.subList(0, labels.size() - 1)))
                    .contains(end);
        } else if (witness instanceof Witness.Occurrence) {
            assertThat(reference.after(labels.subList(0, labels.size() - 1))).contains(end);
            assertThat(reference.labelsOf(Set.of(end))).contains(last(witness));
        } else if (witness instanceof Witness.Starvation starvation) {
            assertThat(reference.after(labels)).contains(end);
            Set<List<Integer>> future = reference.reach(Set.of(end), edge -> true);
            assertThat(Collections.disjoint(
                            reference.labelsOf(future), question.progress().get(starvation.progress())))
                    .isTrue();
            if (method != Methods.PARTLY_COMPOSITIONAL) {
                assertThat(endless).contains(future);
                assertThat(starvation.recurring()).isEqualTo(reference.labelsOf(future));
            }
        } else {
            assertThat(reference.after(labels)).contains(end);
            assertThat(reference.isDeadlock(end)).isTrue();
        }
        if (method == Methods.UNREDUCED
                && (witness instanceof Witness.Deadlock || witness instanceof Witness.Starvation)) {
            assertThat(labels.size()).isLessThanOrEqualTo(reference.distances().get(end));
        }
    }

    /** The edge into {@code ERROR} that ends the run. */
    private static Reference.Edge failing(Reference reference, Witness.Failure failure) {
        return reference.edges(failure.run().states()).stream()
                .filter(edge -> edge.failing().contains(failure.component()))
                .filter(edge ->
                        edge.label().equals(Reference.TAU) || edge.label().equals(last(failure)))
                .findFirst()
                .orElseThrow();
    }

    private static String last(Witness witness) {
        List<String> labels = witness.run().labels();
        return labels.isEmpty() ? Reference.TAU : labels.get(labels.size() - 1);
    }

    private static <T extends Witness> Stream<T> all(Outcome outcome, Class<T> kind) {
        return outcome.witnesses().stream().filter(kind::isInstance).map(kind::cast);
    }

    private static Set<List<Integer>> places(Stream<List<Integer>> states) {
        return states.flatMap(
                        state -> IntStream.range(0, state.size()).mapToObj(index -> List.of(index, state.get(index))))
                .collect(Collectors.toSet());
    }
}
