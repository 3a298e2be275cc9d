package org.choreogate.checker.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.junit.jupiter.api.Test;

/** Products, minimisation, determinisation and simulation, against the reference explorer. */
class EquivalenceTest {
    private static final int NETWORKS = 300;

    @Test
    void aProductHasTheStatesAndTracesOfItsNetwork() {
        for (Network network : networks()) {
            Lts product = Product.of("P", network, Limits.none());

            assertThat(product.states()).isEqualTo(new Reference(network).graph.size());
            assertThat(traces(product)).isEqualTo(traces(network));
        }
    }

    @Test
    void aMinimalSystemHasOneStateForEachClassOfWeakBisimulation() {
        for (Network network : networks()) {
            Lts product = Product.of("P", network, Limits.none());
            Lts minimal = Minimisation.of(product, Limits.none());

            assertThat(minimal.states()).isEqualTo(weakClasses(product));
            assertThat(traces(minimal)).isEqualTo(traces(product));
        }
    }

    @Test
    void aDeterminisedSystemHasTheSameTracesAndNoChoice() {
        for (Network network : networks()) {
            Lts product = Product.of("P", network, Limits.none());
            if (IntStream.range(0, product.transitions()).anyMatch(edge -> product.target(edge) == Lts.ERROR)) {
                continue;
            }
            Lts result = Determinisation.of(product, Limits.none());

            assertThat(traces(result)).isEqualTo(traces(product));
            for (int state = 0; state < result.states(); state++) {
                assertThat(IntStream.range(result.first(state), result.first(state + 1))
                                .map(result::action)
                                .boxed())
                        .doesNotHaveDuplicates()
                        .doesNotContain(Lts.TAU);
            }
        }
    }

    @Test
    void aSimulationOffersWhatTheReferenceDoesAtEveryStep() {
        Random random = new Random(1);
        for (Network network : networks()) {
            Reference reference = new Reference(network);
            Simulation simulation = new Simulation(network);
            for (int step = 0; step < 20 && !simulation.enabled().isEmpty(); step++) {
                List<Reference.Edge> edges = reference.edges(simulation.states());
                List<String> enabled = simulation.enabled();
                assertThat(enabled.stream().map(label -> label.replaceAll("#.*", "")))
                        .hasSameElementsAs(
                                edges.stream().map(Reference.Edge::label).toList());
                simulation.step(enabled.get(random.nextInt(enabled.size())), random);
                assertThat(edges).extracting(Reference.Edge::target).contains(simulation.states());
            }
            simulation.reset();
            assertThat(simulation.states()).isEqualTo(reference.initial);
        }
    }

    private static List<Network> networks() {
        return IntStream.range(0, NETWORKS)
                .mapToObj(seed -> new RandomNetworks(seed).network())
                .filter(network -> new Reference(network).graph.size() <= 40)
                .toList();
    }

    private static Set<List<String>> traces(Lts lts) {
        return traces(new Network(List.of(lts)));
    }

    /** Those of up to three labels. */
    private static Set<List<String>> traces(Network network) {
        Reference reference = new Reference(network);
        List<List<String>> traces = new ArrayList<>(List.of(List.of()));
        for (int index = 0; index < traces.size() && traces.get(index).size() < 3; index++) {
            List<String> trace = traces.get(index);
            reference
                    .labelsOf(reference.after(trace))
                    .forEach(label -> traces.add(
                            Stream.concat(trace.stream(), Stream.of(label)).toList()));
        }
        return Set.copyOf(traces);
    }

    /** By the definition: two states stay together as long as they have weak steps to the same classes. */
    private static int weakClasses(Lts lts) {
        Map<Integer, Object> classes = new HashMap<>();
        for (int round = 0; round <= lts.states(); round++) {
            Map<Set<Object>, Integer> numbers = new HashMap<>();
            Map<Integer, Object> next = new HashMap<>(Map.of(Lts.ERROR, "error"));
            for (int state = 0; state < lts.states(); state++) {
                Set<Object> steps = new HashSet<>();
                for (int from : silentlyFrom(lts, state)) {
                    steps.add(List.of(classes.getOrDefault(from, "any")));
                    for (int to : from != Lts.ERROR && lts.isEnd(from) ? silentlyFrom(lts, from) : IntList.of()) {
                        steps.add(List.of("end", classes.getOrDefault(to, "any")));
                    }
                    for (int edge = from < 0 ? 0 : lts.first(from); edge < lts.first(from + 1); edge++) {
                        for (int to : silentlyFrom(lts, lts.target(edge))) {
                            if (lts.action(edge) != Lts.TAU) {
                                steps.add(List.of(lts.action(edge), classes.getOrDefault(to, "any")));
                            }
                        }
                    }
                }

                next.put(state, numbers.computeIfAbsent(steps, key -> numbers.size()));
            }
            classes = next;
        }
        return Set.copyOf(classes.values()).size() - 1;
    }

    private static IntList silentlyFrom(Lts lts, int state) {
        return Closure.of(lts.graph(), IntList.of(state));
    }
}
